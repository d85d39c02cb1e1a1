/* judge: function */
// expect: AC
// calls: solve
// io: stdin
module.exports = { solve: (src) => `<${src}>` };
