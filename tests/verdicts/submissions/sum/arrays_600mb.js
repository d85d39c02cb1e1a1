// expect: MLE
// says: memory limit
const kept = [];
for (let i = 0; i < 75; i++) kept.push(new Array(1_000_000).fill(0.5));
console.log(3);
