// Call a JavaScript file's solve(src). Cases come on descriptor 4 and answers leave on 3.
"use strict";
const fs = require("fs");
const { Module } = require("module");
const { resolve } = require("path");
const { pathToFileURL } = require("url");

const [path, data, protocol] = process.argv.slice(2);
process.argv = [process.argv[0], path, resolve(data)];
const exit = process.exit.bind(process);
const exited = Symbol("exited");
const source = fs.readFileSync(path, "utf8").replace(/^#!/, "//");
// Functions are hoisted, so this finds solve even if the file exits before its last line.
const finder = "\n;function judgeFindSolve() { return typeof solve === 'function' && solve; }";

function isModule() {
  try {
    new Function(source);
    return path.endsWith(".mjs");
  } catch {
    return true; // The build has checked its syntax, so it must use import, export or await.
  }
}

async function load() {
  const expose = "globalThis.judgeFindSolve = judgeFindSolve;";
  // A file that checks itself may exit once it has.
  process.exit = () => {
    throw exited;
  };
  const script = new Module(path);
  try {
    if (isModule()) {
      // The copy lies in the working directory, beside links to the program's other files.
      fs.writeFileSync("judge-solution.mjs", expose + source + finder);
      await import(pathToFileURL("judge-solution.mjs"));
    } else {
      const strict = /^\s*(["'])use strict\1/m.test(source) ? '"use strict";' : "";
      script.filename = resolve("main.js"); // So that require("./data.json") finds ours.
      script._compile(strict + expose + source + finder, path);
    }
  } catch (error) {
    // Or it may trip over its empty input. Only solve counts.
    if (error !== exited && !globalThis.judgeFindSolve?.()) throw error;
  }
  process.exit = () => {}; // Its handlers may still fire, as when its input closes.
  return globalThis.judgeFindSolve() || script.exports.solve;
}

load().then(async (solve) => {
  if (!solve) {
    console.error("The file asks for `judge: function`, but defines no solve(src).");
    exit(1);
  }
  const text = fs.readFileSync(4, "utf8").replace(/\n$/, "");
  const answers = [];
  for (const src of protocol === "lines" ? text.split("\n") : [text]) {
    answers.push(`${await solve(src)}\n`);
  }
  fs.writeFileSync(3, answers.join(""));
  exit(0);
});
