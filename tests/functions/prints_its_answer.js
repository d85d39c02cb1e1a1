// expect: WA
// calls: solve
// says: solve() returned undefined
function solve(src) {
  console.log(`<${src}>`);
}
