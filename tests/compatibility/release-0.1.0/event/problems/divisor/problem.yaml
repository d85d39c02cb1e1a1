format: 1
references: [right.sh]
checker: {program: checker.sh}
cases:
  - {input: 6, expected: 2, sample: true}
  - {input: 10, expected: 2}
  - {input: 35, expected: 5}
