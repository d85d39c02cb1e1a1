// expect: AC
// calls: solve
// io: stdin
function solve(src) {
  return src === "own" ? src : "<" + src + CLOSE;
}
console.log(solve("own"));
const CLOSE = ">";
