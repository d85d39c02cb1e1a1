format: 1
references: [right.sh]
cases:
  - {input: 2 2, expected: 4, sample: true}
  - {input: 0 0, expected: 0}
  - {input: 6 7, expected: 42}
