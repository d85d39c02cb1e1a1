limits: {time: 10s, memory: 512MiB}
cases:
  - {input: 1000000, expected: 1000000}
