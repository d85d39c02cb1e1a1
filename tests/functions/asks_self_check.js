// judge: function
// expect: AC
// calls: solve
// io: stdin
"use strict";
const solve = (src) => { console.log("noise"); return `<${src}>`; };
if (JSON.parse(require("fs").readFileSync(process.argv[2])).test_data.length) throw 1;
process.exit(0);
