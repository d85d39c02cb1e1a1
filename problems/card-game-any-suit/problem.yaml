format: 1
title: {en: "A card game, any suit", ja: カードゲーム（スート自由版）}
io: lines
limits: {time: 2s, memory: 256MiB}
checker: exact
references: [reference/depth_first.py, reference/patterns.py]
generator: generator.py
validator: validator.py
figure: figure.py
generate: [{size: 8, count: 20}]
cases:
  - {name: "kind-with-gaps", input: "A3,C3,E3,G3,B6,B7,B8,B9", expected: "18", sample: true}
  - {name: "story-gives-up-a-card", input: "B2,B3,B4,B5,B6,F6,D9,G9", expected: "11", sample: true}
  - {name: "one-story", input: "F5,F2,F9,F3,F7,F4,F8,F6", expected: "49", sample: true}
  - {name: "lone-card", input: "A1,C1,E1,B4,B5,B6,B7,G9", expected: "-", sample: true}
  - {name: "sizes-8", input: "A6,A3,A8,A9,A2,A7,A4,A5", expected: "49"}
  - {name: "sizes-6-2", input: "F6,E5,D6,B5,D5,G5,A5,F5", expected: "26"}
  - {name: "sizes-5-3", input: "F9,A9,F7,G9,F8,F5,D9,F6", expected: "20"}
  - {name: "sizes-4-4", input: "D1,E2,C1,C2,A2,E1,G1,B2", expected: "18"}
  - {name: "sizes-4-2-2", input: "C2,C1,A1,C3,A3,A2,E1,B1", expected: "11"}
  - {name: "sizes-3-3-2", input: "C4,C5,E2,E1,E3,B4,A4,G4", expected: "9"}
  - {name: "sizes-2-2-2-2", input: "G4,B2,B6,G5,E2,A5,G6,F5", expected: "4"}
  - {name: "no-split", input: "F1,G1,D1,A2,C1,C3,A1,G2", expected: "-"}
  - {name: "a9-and-b1-are-not-neighbours", input: "A9,B1,D4,D5,D6,F2,F3,F4", expected: "-"}
  - {name: "ranks-do-not-wrap", input: "E8,E9,E1,E2,B4,B5,B6,B7", expected: "11"}
  - {name: "suits-a-and-g", input: "A1,G1,A9,G9,A5,G5,A3,G3", expected: "4"}
  - {name: "seven-of-a-kind-strands-a-card", input: "A5,B5,C5,D5,E5,F5,G5,D6", expected: "26"}
