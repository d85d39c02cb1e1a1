format: 1
title: {en: "Tetromino + Bingo!", ja: テトロミノ＋ビンゴ！}
io: file
limits: {time: 10s, memory: 256MiB}
checker: {program: checker.py}
references: [reference/flood_fill.py, reference/merge.py]
generator: generator.py
validator: validator.py
figure: figure.py
coverage:
  program: coverage.py
  features: [
    "####", "#/#/#/#", "##/##",
    "###/#..", "###/..#", "#../###", "..#/###", "##/#./#.", "##/.#/.#", "#./#./##", ".#/.#/##",
    "##./.##", ".##/##.", "#./##/.#", ".#/##/#.",
    "###/.#.", ".#./###", "#./##/#.", ".#/##/.#"]
generate: [{size: 40, count: 5}]
growth: {sizes: [40, 400, 4000, 40000, 400000], budget: 2.5s}
cases:
  # generator.py 2 40. As in the real contest, it lacks some orientations.
  - {name: "40-cards", input_file: "cases/40-cards.in", expected: "I:1,L:15,O:4,S:9,T:5", sample: true}
  # One case for each orientation. Its four cards win with it, one in each corner.
  - {name: "shape-i-1", input_file: "cases/shape-i-1.in", expected: "I:4,L:0,O:0,S:0,T:0"}
  - {name: "shape-i-2", input_file: "cases/shape-i-2.in", expected: "I:4,L:0,O:0,S:0,T:0"}
  - {name: "shape-l-1", input_file: "cases/shape-l-1.in", expected: "I:0,L:4,O:0,S:0,T:0"}
  - {name: "shape-l-2", input_file: "cases/shape-l-2.in", expected: "I:0,L:4,O:0,S:0,T:0"}
  - {name: "shape-l-3", input_file: "cases/shape-l-3.in", expected: "I:0,L:4,O:0,S:0,T:0"}
  - {name: "shape-l-4", input_file: "cases/shape-l-4.in", expected: "I:0,L:4,O:0,S:0,T:0"}
  - {name: "shape-l-5", input_file: "cases/shape-l-5.in", expected: "I:0,L:4,O:0,S:0,T:0"}
  - {name: "shape-l-6", input_file: "cases/shape-l-6.in", expected: "I:0,L:4,O:0,S:0,T:0"}
  - {name: "shape-l-7", input_file: "cases/shape-l-7.in", expected: "I:0,L:4,O:0,S:0,T:0"}
  - {name: "shape-l-8", input_file: "cases/shape-l-8.in", expected: "I:0,L:4,O:0,S:0,T:0"}
  - {name: "shape-o", input_file: "cases/shape-o.in", expected: "I:0,L:0,O:4,S:0,T:0"}
  - {name: "shape-s-1", input_file: "cases/shape-s-1.in", expected: "I:0,L:0,O:0,S:4,T:0"}
  - {name: "shape-s-2", input_file: "cases/shape-s-2.in", expected: "I:0,L:0,O:0,S:4,T:0"}
  - {name: "shape-s-3", input_file: "cases/shape-s-3.in", expected: "I:0,L:0,O:0,S:4,T:0"}
  - {name: "shape-s-4", input_file: "cases/shape-s-4.in", expected: "I:0,L:0,O:0,S:4,T:0"}
  - {name: "shape-t-1", input_file: "cases/shape-t-1.in", expected: "I:0,L:0,O:0,S:0,T:4"}
  - {name: "shape-t-2", input_file: "cases/shape-t-2.in", expected: "I:0,L:0,O:0,S:0,T:4"}
  - {name: "shape-t-3", input_file: "cases/shape-t-3.in", expected: "I:0,L:0,O:0,S:0,T:4"}
  - {name: "shape-t-4", input_file: "cases/shape-t-4.in", expected: "I:0,L:0,O:0,S:0,T:4"}
  # Traps in the rules.
  - {name: "jump-to-five", input_file: "cases/jump-to-five.in", expected: "I:0,L:0,O:0,S:0,T:0"}
  - {name: "jump-to-five-then-win", input_file: "cases/jump-to-five-then-win.in", expected: "I:0,L:0,O:1,S:0,T:0"}
  - {name: "no-winner", input_file: "cases/no-winner.in", expected: "I:0,L:0,O:0,S:0,T:0"}
  - {name: "only-the-first-win-counts", input_file: "cases/only-the-first-win-counts.in", expected: "I:0,L:0,O:1,S:0,T:0"}
  - {name: "row-ends-are-not-neighbours", input_file: "cases/row-ends-are-not-neighbours.in", expected: "I:0,L:0,O:2,S:0,T:0"}
  - {name: "column-ends-are-not-neighbours", input_file: "cases/column-ends-are-not-neighbours.in", expected: "I:0,L:0,O:1,S:0,T:0"}
  - {name: "diagonals-are-not-neighbours", input_file: "cases/diagonals-are-not-neighbours.in", expected: "I:0,L:0,O:1,S:0,T:0"}
  # generator.py 3 4000
  - {name: "4000-cards", input_file: "cases/4000-cards.in", expected: "I:237,L:1118,O:277,S:693,T:707"}
