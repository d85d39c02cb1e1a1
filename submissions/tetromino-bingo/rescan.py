# expect: AC
"""After every call, search the whole card for a group of exactly four cells.

It is slow, because most calls are not on the card and a mark changes only one group.
The sum of squared distances over the group's six pairs of cells names its shape.
"""

from __future__ import annotations

import sys
from collections import Counter
from collections.abc import Iterator
from itertools import combinations

Cell = tuple[int, int]

SHAPES = {20: "I", 14: "L", 8: "O", 12: "S", 11: "T"}
CELLS = [(row, column) for row in range(5) for column in range(5)]


def group_of(start: Cell, marked: set[Cell]) -> list[Cell]:
    group = [start]
    for y, x in group:  # the list grows as the walk finds cells
        for cell in ((y - 1, x), (y + 1, x), (y, x - 1), (y, x + 1)):
            if cell in marked and cell not in group:
                group.append(cell)
    return group


def shape_of(group: list[Cell]) -> str:
    return SHAPES[sum((y - v) ** 2 + (x - u) ** 2 for (y, x), (v, u) in combinations(group, 2))]


def prize(card: str, calls: list[int]) -> str | None:
    cells = dict(zip(map(int, card.replace("/", ",").split(",")), CELLS))
    marked: set[Cell] = set()
    for number in calls:
        if number in cells:
            marked.add(cells[number])
        seen: set[Cell] = set()
        for cell in CELLS:
            if cell in marked and cell not in seen:
                group = group_of(cell, marked)
                if len(group) == 4:
                    return shape_of(group)
                seen.update(group)
    return None


def solve(lines: Iterator[str]) -> str:
    calls = [int(number) for number in next(lines).split(",")]
    wins = Counter(prize(card, calls) for card in lines)
    return ",".join(f"{shape}:{wins[shape]}" for shape in "ILOST")


if __name__ == "__main__":
    print(solve(sys.stdin))
