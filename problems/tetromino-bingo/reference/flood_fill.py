"""Flood fill: after each mark, walk from the marked cell to find its group.

The sum of squared distances over a group's six pairs of cells names its shape, since turning
or mirroring the shape keeps every distance.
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
            group = group_of(cells[number], marked)
            if len(group) == 4:
                return shape_of(group)
    return None


def solve(lines: Iterator[str]) -> str:
    calls = [int(number) for number in next(lines).split(",")]
    wins = Counter(prize(card, calls) for card in lines)
    return ",".join(f"{shape}:{wins[shape]}" for shape in "ILOST")


if __name__ == "__main__":
    print(solve(sys.stdin))
