// Call a JavaScript file's function on each case. Cases come on descriptor 4 and answers leave on 3.
//
// The file runs until it tries the function on a case of its own. All that it needs is ready then.
"use strict";
const fs = require("fs");
const { Module, createRequire } = require("module");
const { resolve } = require("path");
const { pathToFileURL } = require("url");

const [link, data, protocol] = process.argv.slice(2);
const path = fs.realpathSync(link);
const name = process.env.JUDGE_FUNCTION || "solve";
process.argv = [process.argv[0], path, resolve(data)];
const exit = process.reallyExit.bind(process);
const source = fs.readFileSync(path, "utf8").replace(/^#!/, "//");
const TEST_LIBRARIES = /^(?:node:test|mocha|jest|@jest\/globals|vitest|ava|tape|tap|jasmine)$/;
const ENDED = Symbol("the file's own tests were left out");
let isLoading = true;
let isGuarded = !fillsTable();
let hasTested = false;

globalThis.judgeGuard = (argument) => {
  if (!(isLoading && isGuarded && typeof argument === "string")) return false;
  hasTested = true;
  throw ENDED;
};

// Setting what earlier code reads is no test, even if the function gives the value.
function fillsTable() {
  const setting = String.raw`^(?:for .*\) |(?:const|let|var) )?([\w$]+)[\w$.[\]]* = ${name}\(`;
  const before = (found) => source.slice(0, found.index).match(/^(?:function |[ \t]).*/gm) ?? [];
  const isRead = (found) => before(found).some((line) => line.split(/[^\w$]+/).includes(found[1]));
  return [...source.matchAll(new RegExp(setting, "gm"))].some(isRead);
}

// Does nothing, whatever is asked of it, until a case needs it.
function standIn(error) {
  const use = (_, key) => {
    if (!isLoading) throw error;
    return key === "then" ? undefined : key === Symbol.toPrimitive ? () => "" : proxy;
  };
  const proxy = new Proxy(function () {}, { get: use, apply: use, construct: use });
  return proxy;
}

// Why the module is not loaded, if it is missing or only tests would use it.
function absence(id) {
  try {
    if (TEST_LIBRARIES.test(id)) return new Error(`The judge does not load ${id}.`);
    if (!id.startsWith(".")) createRequire(path).resolve(id);
  } catch (error) {
    if (error.code === "MODULE_NOT_FOUND") return error;
  }
}
globalThis.judgeStandIn = (id) => standIn(absence(id));

// Only unindented lines change: a `try` around one has plans of its own. No line moves.
function withoutAbsentModules(text) {
  const imports = /^import\s+(?:([\w$\s,*{}]+?)\s*from\s*)?["']([^"'\n]+)["']/gm;
  const requires = /^((?:(?:const|let|var)\b[^;'"()]*=\s*)?(?:\w+\()?)require(\(["']([^"'\n]+)["']\))/gm;
  return text
    .replace(requires, (all, before, call, id) => (absence(id) ? `${before}judgeStandIn${call}` : all))
    .replace(imports, (all, clause = "", id) => {
      if (!absence(id)) return all;
      const names = clause.replace(/[\w$*]+\s+as\s/g, "").match(/[\w$]+/g) ?? [];
      const value = `judgeStandIn(${JSON.stringify(id)})`;
      return names.map((each) => `const ${each} = ${value};`).join("") + all.replace(/.+/g, "");
    });
}

function withGuard(text) {
  const parameters = String.raw`\(\s*([\w$]+)[^()]*\)`;
  const assigned = String.raw`^(?:export\s+)?(?:(?:const|let|var)\s+|(?:module\.)?exports\.)?${name}\s*=\s*(?:async\s*)?`;
  const declared = String.raw`^(?:export\s+)?(?:default\s+)?(?:async\s+)?function\s+${name}`;
  const block = String.raw`(?:${declared}|${assigned}function\s*[\w$]*)\s*${parameters}\s*\{`;
  const arrow = String.raw`${assigned}(?:${parameters}|([\w$]+))\s*=>(?:\s|//.*|/\*[^]*?\*/)*(\{)?`;
  return text
    .replace(new RegExp(block, "gm"), (all, first) => `${all}judgeGuard(${first});`)
    .replace(new RegExp(arrow, "gm"), (all, first, only, brace) =>
      `${all}judgeGuard(${first ?? only})${brace ? ";" : " ? 0 : "}`);
}

function isModule() {
  try {
    new Function(source);
    return path.endsWith(".mjs");
  } catch {
    return true; // The build has checked its syntax, so it must use import, export or await.
  }
}

// The function, or else what went wrong before it was defined.
async function load() {
  // Functions are hoisted, so this finds ours even if the file ends before its last line.
  const finder = `\n;function judgeFind() { return typeof ${name} === "function" && ${name}; }`;
  const text = `globalThis.judgeFind = judgeFind;${withGuard(withoutAbsentModules(source))}${finder}`;
  const script = new Module(path);
  let failure;
  isLoading = true;
  try {
    if (isModule()) {
      // The copy lies in the working directory, beside links to the program's other files.
      const copy = `judge-solution${isGuarded ? "" : "-whole"}.mjs`;
      fs.writeFileSync(copy, text);
      await import(pathToFileURL(copy));
    } else {
      const strict = /^\s*(["'])use strict\1/m.test(source) ? '"use strict";' : "";
      script.filename = resolve("main.js"); // So that require("./data.json") finds ours.
      script.paths = Module._nodeModulePaths(resolve("."));
      script._compile(strict + text, path);
    }
  } catch (error) {
    if (error !== ENDED) failure = error; // It may have tripped over its empty input.
  }
  await null; // An async test's first steps.
  isLoading = false;
  let found;
  try {
    found = globalThis.judgeFind?.();
  } catch {} // Its `const` was never reached.
  found ||= script.exports?.[name] ?? (typeof script.exports === "function" && script.exports);
  if (found) return found;
  throw failure ?? `The judge was to call ${name}(), but the file defines no such function.`;
}

async function answer(cases) {
  const called = await load();
  const answers = [];
  for (const src of cases) {
    let result = called(src);
    // Waiting only when we must gives the file's timers no turn.
    if (result?.then) result = await result;
    if (result === undefined) console.error(`${name}() returned undefined. Return the answer; do not print it.`);
    answers.push(`${result}\n`);
  }
  return answers.join("");
}

async function main() {
  const text = fs.readFileSync(4, "utf8").replace(/\n$/, "");
  const cases = protocol === "lines" ? text.split("\n") : [text];
  // A file that checks itself may exit once it has. Its handlers may fire later, as when its input closes.
  process.exit = () => {
    if (isLoading) throw ENDED;
  };
  for (const event of ["uncaughtException", "unhandledRejection"]) process.on(event, () => {});
  for (const word of ["describe", "it", "test", "expect", "beforeEach", "afterEach"]) {
    globalThis[word] = standIn(new ReferenceError(`${word} is not defined`));
  }
  const answers = await answer(cases).catch((error) => {
    // Its first try may have come before a later part of the file that other cases need.
    if (!(hasTested && (error instanceof ReferenceError || error instanceof TypeError))) throw error;
    isGuarded = false;
    return answer(cases);
  });
  fs.writeFileSync(3, answers);
}

process.exitCode = 1; // For a promise that never settles.
main().then(
  () => exit(0),
  (error) => {
    console.error(error);
    exit(1);
  },
);
