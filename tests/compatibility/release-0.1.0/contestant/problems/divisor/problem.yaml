format: 1
title: {en: "divisor"}
io: "stdin"
limits: {time: "2s", memory: "256MiB", output: "8MiB"}
checker: {program: "checker/checker.sh"}
cases:
  - {name: "0", input: "6", expected: "2", sample: true}
