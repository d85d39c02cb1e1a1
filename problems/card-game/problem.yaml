format: 1
title: {en: A card game, ja: カードゲーム}
io: lines
limits: {time: 2s, memory: 256MiB}
checker: exact
references: [reference/depth_first.py, reference/patterns.py]
generator: generator.py
validator: validator.py
figure: figure.py
coverage:
  program: coverage.py
  features: ["8", 6-2, 5-3, 4-4, 4-2-2, 3-3-2, 2-2-2-2, no-split]
generate: [{size: 8, count: 20}]
growth: {sizes: [8, 10, 12, 14, 16, 18, 20, 22, 24], budget: 3s}
cases:
  # Cases 0 to 70 are by Takenori Nabetani, for offline real-time doukaku E27 (2018),
  # as collected in github.com/cielavenir/procon, hena/io (0BSD).
  - {name: "0", input: "A1,A2,A3,A4,B3,C3,D5,E5", expected: "11", sample: true}
  - {name: "1", input: "A1,B2,C3,D4,E5,F6,G7,A8", expected: "-", sample: true}
  - {name: "2", input: "A3,A5,A4,A6,A7,A1,A2,A8", expected: "49", sample: true}
  - {name: "3", input: "G2,G1,A1,F1,C1,E1,B1,D1", expected: "26", sample: true}
  - {name: "4", input: "E3,G3,D4,F3,D3,C3,B3,A3", expected: "9", sample: true}
  - {name: "5", input: "A1,C1,C2,E3,B1,B2,A2,D3", expected: "9", sample: true}
  - {name: "6", input: "D2,E2,C1,B2,C2,B1,A2,A1", expected: "20", sample: true}
  - {name: "7", input: "C2,B3,B4,A1,A2,B2,B1,C1", expected: "11", sample: true}
  - {name: "8", input: "D1,B1,D3,C3,D2,B2,C1,B3", expected: "4", sample: true}
  - {name: "9", input: "C1,F5,F6,B2,C2,D2,F4,C3", expected: "-", sample: true}
  - {name: "10", input: "D2,A2,C2,E2,F2,B2,C3,C1", expected: "9", sample: true}
  - {name: "11", input: "D6,E7,D8,F7,C7,G7,D7,D5", expected: "-", sample: true}
  - {name: "12", input: "B2,B3,B4,D5,D2,D4,D3,C3", expected: "-", sample: true}
  - {name: "13", input: "C3,D3,B2,B1,E4,E5,D4,C2", expected: "4", sample: true}
  - {name: "14", input: "D3,E4,E2,C1,F4,D2,E3,C2", expected: "4", sample: true}
  - {name: "15", input: "B4,C3,D5,C4,A4,C5,B5,B6", expected: "4", sample: true}
  - {name: "16", input: "E9,D8,D9,D7,F8,F9,E8,E7", expected: "9", sample: true}
  - {name: "17", input: "F9,C9,D7,D9,D8,E7,E9,F8", expected: "-", sample: true}
  - {name: "18", input: "D4,C5,B5,B6,D3,D2,D5,B7", expected: "11", sample: true}
  - {name: "19", input: "B8,D8,D7,A7,A8,D9,C8,A9", expected: "9", sample: true}
  - {name: "20", input: "F3,E3,F7,E5,E6,E4,E7,F6", expected: "11", sample: true}
  - {name: "21", input: "A9,G9,B8,A7,G7,C8,A8,G8", expected: "9", sample: true}
  - {name: "22", input: "G8,G2,G3,G9,G6,G4,G5,G7", expected: "49", sample: true}
  - {name: "23", input: "E9,E1,B9,D1,C9,G9,D9,F9", expected: "26", sample: true}
  - {name: "24", input: "B9,B7,G3,A7,G4,B1,B8,B2", expected: "4", sample: true}
  - {name: "25", input: "A1,B4,B3,A4,A2,B5,A3,A5", expected: "20", sample: true}
  - {name: "26", input: "B3,D3,F3,G2,C3,A3,E3,G3", expected: "26", sample: true}
  - {name: "27", input: "E8,D8,E7,D7,G8,G7,F7,F8", expected: "18", sample: true}
  - {name: "28", input: "D4,B3,E4,A3,C4,E3,D3,C3", expected: "20", sample: true}
  - {name: "29", input: "B7,B5,E4,B6,D4,A4,B4,C4", expected: "20", sample: true}
  - {name: "30", input: "B2,B1,B7,C8,F2,B9,B8,F1", expected: "-", sample: true}
  - {name: "31", input: "C4,C3,C5,E3,E1,E2,E4,C2", expected: "18", sample: true}
  - {name: "32", input: "G1,E1,D1,A1,F1,A2,B1,C1", expected: "26", sample: true}
  - {name: "33", input: "E4,C5,C4,B4,D4,D5,E5,F5", expected: "18", sample: true}
  - {name: "34", input: "D4,G4,A4,F4,C4,A3,E4,B4", expected: "26", sample: true}
  - {name: "35", input: "B3,A9,G4,F4,A8,B4,G8,A3", expected: "-", sample: true}
  - {name: "36", input: "B4,E3,F4,E4,G3,A4,G4,F3", expected: "9", sample: true}
  - {name: "37", input: "E4,B3,E3,C3,A3,G3,F3,A2", expected: "4", sample: true}
  - {name: "38", input: "C5,C4,C6,C8,C1,C2,C7,C3", expected: "49", sample: true}
  - {name: "39", input: "C4,D4,E4,F3,E3,F4,D3,G4", expected: "20", sample: true}
  - {name: "40", input: "F2,F6,F9,F7,F5,F3,F8,F4", expected: "49", sample: true}
  - {name: "41", input: "A9,A3,A8,A2,B9,B8,A7,A1", expected: "9", sample: true}
  - {name: "42", input: "G9,A8,G8,A6,A9,G6,G7,A7", expected: "18", sample: true}
  - {name: "43", input: "B8,C4,D5,D4,C8,D8,E8,B4", expected: "11", sample: true}
  - {name: "44", input: "B1,B2,F6,E4,C1,C2,F4,F5", expected: "4", sample: true}
  - {name: "45", input: "B4,B3,B5,B1,B7,B8,B6,B2", expected: "49", sample: true}
  - {name: "46", input: "G8,A8,G7,A7,F7,G6,A6,F8", expected: "9", sample: true}
  - {name: "47", input: "B7,E7,D7,G7,C7,A7,F7,E8", expected: "11", sample: true}
  - {name: "48", input: "F3,D7,B7,D3,C3,G3,E3,D9", expected: "-", sample: true}
  - {name: "49", input: "B3,A6,C5,A3,A4,A2,B5,A5", expected: "-", sample: true}
  - {name: "50", input: "A8,D6,B8,C8,D7,C7,D8,E8", expected: "4", sample: true}
  - {name: "51", input: "B4,D9,C4,E9,E2,G9,F9,D2", expected: "11", sample: true}
  - {name: "52", input: "B3,G9,A9,G1,A1,F1,F9,A3", expected: "-", sample: true}
  - {name: "53", input: "G1,B1,A2,G2,B2,A1,A4,A3", expected: "11", sample: true}
  - {name: "54", input: "A7,A6,C7,B7,B5,G5,A5,F5", expected: "4", sample: true}
  - {name: "55", input: "D1,D9,D4,E4,E8,B4,F8,F4", expected: "-", sample: true}
  - {name: "56", input: "B4,A8,C8,G8,B7,A3,B3,C7", expected: "-", sample: true}
  - {name: "57", input: "D3,G3,D7,F3,D9,B7,E3,C3", expected: "-", sample: true}
  - {name: "58", input: "B9,B1,F2,B7,B2,C8,F1,B8", expected: "-", sample: true}
  - {name: "59", input: "F6,E4,F4,F5,B1,B2,C1,C2", expected: "4", sample: true}
  - {name: "60", input: "A5,G5,B5,B4,G6,C4,G7,A6", expected: "-", sample: true}
  - {name: "61", input: "C4,G3,F4,B7,A1,G4,D4,D5", expected: "-", sample: true}
  - {name: "62", input: "D7,G2,A4,A3,A7,A5,A6,F7", expected: "-", sample: true}
  - {name: "63", input: "F7,E5,E4,E3,E7,F3,F6,E6", expected: "11", sample: true}
  - {name: "64", input: "C1,E9,D4,G5,A5,C5,C6,B5", expected: "-", sample: true}
  - {name: "65", input: "E4,B6,A4,B4,B7,B5,C4,D4", expected: "20", sample: true}
  - {name: "66", input: "G9,B4,D9,D2,E2,C4,F9,E9", expected: "11", sample: true}
  - {name: "67", input: "B9,B2,B7,B1,G3,A7,B8,G4", expected: "4", sample: true}
  - {name: "68", input: "B2,C1,E7,E6,A2,D2,C2,A1", expected: "-", sample: true}
  - {name: "69", input: "A4,B4,F4,G4,E3,G3,E4,F3", expected: "9", sample: true}
  - {name: "70", input: "A8,D8,D6,D7,C8,B8,E8,C7", expected: "4", sample: true}
  # Every pattern of group sizes, and hands with no split.
  - {name: "sizes-8-a", input: "D8,D7,D4,D6,D3,D5,D2,D9", expected: "49"}
  - {name: "sizes-8-b", input: "D6,D1,D3,D5,D7,D8,D2,D4", expected: "49"}
  - {name: "sizes-6-2-a", input: "C2,F2,C3,E2,B2,D2,A2,B3", expected: "26"}
  - {name: "sizes-6-2-b", input: "A1,C1,A6,A2,A3,B1,A4,A5", expected: "26"}
  - {name: "sizes-5-3-a", input: "D3,D4,D5,A6,C6,D2,D6,B6", expected: "20"}
  - {name: "sizes-5-3-b", input: "A7,A6,B4,A5,A9,A8,B6,B5", expected: "20"}
  - {name: "sizes-4-4-a", input: "D8,E8,F8,G9,F9,E9,D9,G8", expected: "18"}
  - {name: "sizes-4-4-b", input: "D8,E7,C7,C8,F7,B8,A8,D7", expected: "18"}
  - {name: "sizes-4-2-2-a", input: "D7,C6,D9,F1,D8,E1,B6,D6", expected: "11"}
  - {name: "sizes-4-2-2-b", input: "A7,A6,B7,A8,G3,A9,C7,G4", expected: "11"}
  - {name: "sizes-3-3-2-a", input: "C7,D7,F4,D8,E7,F2,F3,E8", expected: "9"}
  - {name: "sizes-3-3-2-b", input: "A9,A6,A4,B8,D8,C8,A5,A8", expected: "9"}
  - {name: "sizes-2-2-2-2-a", input: "A6,A7,B7,C5,A5,C6,D5,B6", expected: "4"}
  - {name: "sizes-2-2-2-2-b", input: "B3,E4,B2,C3,C2,D3,C1,D4", expected: "4"}
  - {name: "no-split-a", input: "E9,E5,E4,E8,D5,E6,E2,E3", expected: "-"}
  - {name: "no-split-b", input: "D6,D4,E5,E4,F4,C6,F2,D5", expected: "-"}
  - {name: "no-split-c", input: "B4,D6,C4,B7,C7,B6,C5,D7", expected: "-"}
  # The edges of the deck: nothing wraps around.
  - {name: "a9-and-b1-are-not-neighbours", input: "A9,B1,D4,D5,D6,F2,F3,F4", expected: "-"}
  - {name: "story-stops-at-rank-9", input: "C6,C7,C8,C9,D1,D2,D3,D4", expected: "18"}
  - {name: "ranks-do-not-wrap", input: "E8,E9,E1,E2,B4,B5,B6,B7", expected: "11"}
  - {name: "suits-do-not-wrap", input: "F5,G5,A5,B5,D1,D2,D3,D4", expected: "11"}
  - {name: "four-corners", input: "A1,A2,A9,B9,G9,G8,G1,F1", expected: "4"}
  - {name: "kind-stops-at-suit-g", input: "D3,E3,F3,G3,A4,B4,C4,D4", expected: "18"}
  # Hands where the greedy choice loses.
  - {name: "greedy-scores-less-a", input: "B5,B6,B4,E6,E7,E8,C6,D6", expected: "11"}
  - {name: "greedy-scores-less-b", input: "C6,B6,A8,C9,A6,A7,A9,B9", expected: "11"}
  - {name: "greedy-scores-less-c", input: "D4,C3,D3,A4,A3,C4,A2,B4", expected: "11"}
  - {name: "greedy-gets-stuck-a", input: "F6,F7,E7,F9,E9,G8,F5,F8", expected: "4"}
  - {name: "greedy-gets-stuck-b", input: "D3,D1,C1,E3,F2,F3,E1,F1", expected: "11"}
  - {name: "greedy-gets-stuck-c", input: "C4,B7,B4,C6,C7,D7,C5,E7", expected: "11"}
  # Hands that tempt a kind to skip a suit.
  - {name: "gap-in-suits-a", input: "E8,C9,E7,D8,A8,D7,A9,C8", expected: "4"}
  - {name: "gap-in-suits-b", input: "G2,D5,D4,D1,C1,E2,D2,D3", expected: "-"}
