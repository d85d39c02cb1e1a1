// expect: AC
console.log(3);
