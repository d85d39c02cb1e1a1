# big.in is 5,000,000 lines of "1".
limits: {time: 10s, output: 1MiB}
cases:
  - {input_file: big.in, expected: 5000000}
