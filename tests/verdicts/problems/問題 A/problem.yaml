cases:
  - {input: 1 2, expected: 3}
