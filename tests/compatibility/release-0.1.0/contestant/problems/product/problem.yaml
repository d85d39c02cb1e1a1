format: 1
title: {en: "product"}
io: "stdin"
limits: {time: "2s", memory: "256MiB", output: "8MiB"}
cases:
  - {name: "0", input: "2 2", expected: "4", sample: true}
