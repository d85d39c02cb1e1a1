format: 1
references: [right.sh]
title: {en: A sum, ja: 足し算}
limits: {time: 500ms}
cases:
  - {name: example, input: 1 2, expected: 3, sample: true}
  - {input: 20 22, expected: 42}
  - {input: -5 3, expected: -2}
