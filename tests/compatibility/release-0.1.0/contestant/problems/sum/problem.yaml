format: 1
title: {en: "A sum", ja: "足し算"}
io: "stdin"
limits: {time: "0.5s", memory: "256MiB", output: "8MiB"}
cases:
  - {name: "example", input: "1 2", expected: "3", sample: true}
