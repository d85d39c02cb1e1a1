format: 1
title: Longest run
io: lines
limits: {time: 2s, memory: 256MiB}
references: [reference/groups.py, reference/scan.py]
generator: generator.py
validator: validator.py
# What `judge generate` and `judge stress` ask the generator for.
generate: [{size: 5, count: 5}, {size: 30, count: 5}]
cases:
  - {name: example, input: "aabbbc", expected: "3", sample: true}
  - {name: one-letter, input: "z", expected: "1", sample: true}
