// expect: RTE
// says: too late
console.log(3);
Promise.reject(new Error("too late"));
