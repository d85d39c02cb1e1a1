# Time to spare, so that a slow machine still reaches the other limits first.
limits: {time: 10s, memory: 256MiB, output: 1MiB}
cases:
  - {input: 1 2, expected: 3}
