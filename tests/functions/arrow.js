// expect: AC
// calls: solve
const { expect } = require("a-test-library-that-is-absent");
const { test } = require("node:test");
describe("brackets", () => expect(solve("own")));

const solve = (src) => (src === "own" ? process.kill(process.pid, "SIGABRT") : `<${src}>`);

test("brackets", () => solve("own"));
console.log(solve("own") === "<own>" ? "ok" : "NG");
