format: 1
title: Longest run
io: lines
limits: {time: 2s, memory: 256MiB}
# The first gives the answers, and the others have to agree with it.
references: [reference/groups.py, reference/scan.py]
# Rewrite these for your puzzle, or remove the next four lines to list every input yourself.
generator: generator.py
validator: validator.py
# What `judge generate` and `judge stress` ask the generator for.
generate: [{size: 5, count: 5}, {size: 30, count: 5}]
# Type only the inputs, such as
#   - {input: "abba", sample: true}
# `judge generate` adds `expected` and `filled`, and renews them when an input or a reference
# changes. An answer that you type is checked, and never changed.
cases:
  - {name: example, input: "aabbbc", expected: "3", sample: true, filled: "2a42a0-1121cf"}
  - {name: one-letter, input: "z", expected: "1", sample: true, filled: "c865f6-4355a4"}
