// expect: MLE
// says: memory limit
console.log(Buffer.alloc(200_000_000, 3).at(-1));
