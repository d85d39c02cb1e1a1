format: 1
references: [right.sh]
groups: {small: 33.33, large: 66.67}
cases:
  - {input: 1 2, expected: 2, sample: true, group: small}
  - {input: 3 4, expected: 4, group: small}
  - {input: 900 80, expected: 900, group: large}
