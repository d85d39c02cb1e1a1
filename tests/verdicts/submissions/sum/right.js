// expect: AC
// Node reserves far more address space than the limit.
const [a, b] = require("fs").readFileSync(0, "utf8").split(" ").map(Number);
console.log(a + b);
