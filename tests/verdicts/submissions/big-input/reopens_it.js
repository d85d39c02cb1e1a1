// expect: AC
console.log(require("fs").readFileSync("/dev/stdin").length / 2);
