cases:
  - {input: 1 2, expected_file: case.out}
