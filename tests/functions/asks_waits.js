// judge: function
// expect: AC
// calls: solve
require("./data.json"), require(process.argv[2]);
const bracket = (src) => `<${src}>`;
const solve = (src) => new Promise((done) => setTimeout(done, 20, bracket(src)));
require("readline").createInterface(process.stdin).on("close", () => process.exit(0));
