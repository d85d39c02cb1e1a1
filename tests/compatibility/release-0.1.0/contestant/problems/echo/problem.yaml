format: 1
title: {en: "echo"}
io: "stdin"
limits: {time: "2s", memory: "256MiB", output: "8MiB"}
cases:
  - {name: "0", input: "hello", expected: "hello", sample: true}
