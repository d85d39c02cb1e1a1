// expect: CE
// says: SyntaxError
console.log(3;
