// expect: AC
// calls: calc
import { describe, it as each } from "a-test-library-that-is-absent";

export async function calc(src) {
  if (src === "own") process.kill(process.pid, "SIGABRT");
  return `<${src}>`;
}

describe("brackets", () => each("adds them"));
console.log(await calc("own"));
