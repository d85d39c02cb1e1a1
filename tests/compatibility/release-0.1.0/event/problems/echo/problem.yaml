format: 1
references: [right.sh]
cases:
  - {input: hello, expected: hello, sample: true}
