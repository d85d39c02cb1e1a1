# expect: WA
"""Move a group of four to the origin and look it up in a table that lacks one orientation.

The upright I is missing. No card of the sample wins with it, so only hidden cases notice.
"""

from __future__ import annotations

import sys
from collections import Counter
from collections.abc import Iterator

Cell = tuple[int, int]

# Each picture is one orientation, with "/" between its rows.
PICTURES = {
    "I": "####",
    "L": "###/#.. ###/..# #../### ..#/### ##/#./#. ##/.#/.# #./#./## .#/.#/##",
    "O": "##/##",
    "S": "##./.## .##/##. #./##/.# .#/##/#.",
    "T": "###/.#. .#./### #./##/#. .#/##/.#",
}
CELLS = [(row, column) for row in range(5) for column in range(5)]


def cells_of(picture: str) -> frozenset[Cell]:
    rows = picture.split("/")
    return frozenset((y, x) for y, row in enumerate(rows) for x, c in enumerate(row) if c == "#")


SHAPES = {cells_of(picture): shape for shape in PICTURES for picture in PICTURES[shape].split()}


def group_of(start: Cell, marked: set[Cell]) -> list[Cell]:
    group = [start]
    for y, x in group:  # the list grows as the walk finds cells
        for cell in ((y - 1, x), (y + 1, x), (y, x - 1), (y, x + 1)):
            if cell in marked and cell not in group:
                group.append(cell)
    return group


def shape_of(group: list[Cell]) -> str | None:
    top = min(y for y, _ in group)
    left = min(x for _, x in group)
    return SHAPES.get(frozenset((y - top, x - left) for y, x in group))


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
