cases:
  - {input_file: case.in, expected_file: case.out}
