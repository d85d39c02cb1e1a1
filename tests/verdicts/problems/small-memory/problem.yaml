limits: {time: 10s, memory: 64MiB}
cases:
  - {input: 1 2, expected: 3}
