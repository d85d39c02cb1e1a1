limits: {time: 200ms, memory: 256MiB}
cases:
  - {input: 1 2, expected: 3}
