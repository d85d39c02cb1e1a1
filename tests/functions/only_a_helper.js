// expect: WA
// calls: opened
// says: guessed that opened()
function opened(src) {
  return "<" + src;
}
console.log(opened("own") + ">");
// says: `/* judge: function NAME */`
