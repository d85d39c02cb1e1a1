io: lines
cases:
  - {input: 1 2, expected: 3}
  - {input: 3 4, expected: 7}
