// judge: function
// expect: AC
// calls: solve
import assert from "node:assert";
export function solve(src) { assert(true); return `<${src}>`; }
