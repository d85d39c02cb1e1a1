format: 1
title: {en: "largest"}
io: "stdin"
limits: {time: "2s", memory: "256MiB", output: "8MiB"}
cases:
  - {name: "0", input: "1 2", expected: "2", sample: true}
