// expect: AC
// calls: solve
export const solve = (input: string): string => {
  if (input === "own") process.kill(process.pid, "SIGABRT");
  return `<${input}>`;
};

const test = (input: string, expected: string) => console.log(solve(input) === expected);
test("own", "<own>");
