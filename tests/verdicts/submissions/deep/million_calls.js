// expect: AC
const depth = (left) => (left ? depth(left - 1) + 1 : 0);
console.log(depth(Number(require("fs").readFileSync(0, "utf8"))));
