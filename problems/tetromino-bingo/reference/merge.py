"""Merge: keep each marked cell's group, and join the groups around each new mark.

16 times the sum of squared distances from a group's centroid is a whole number that names
its shape, however the shape is turned or mirrored.
"""

from __future__ import annotations

import sys
from collections import Counter
from collections.abc import Iterator

Cell = tuple[int, int]

SHAPES = {80: "I", 56: "L", 32: "O", 48: "S", 44: "T"}


def shape_of(group: set[Cell]) -> str:
    # Scaling the card by 4 puts the centroid on whole coordinates.
    centre_y, centre_x = map(sum, zip(*group))
    return SHAPES[sum((4 * y - centre_y) ** 2 + (4 * x - centre_x) ** 2 for y, x in group)]


def prize(card: str, calls: list[int]) -> str | None:
    cells = {
        int(number): (y, x)
        for y, row in enumerate(card.split("/"))
        for x, number in enumerate(row.split(","))
    }
    groups: dict[Cell, set[Cell]] = {}
    for y, x in (cells[number] for number in calls if number in cells):
        group = {(y, x)}
        for neighbour in ((y - 1, x), (y + 1, x), (y, x - 1), (y, x + 1)):
            group.update(groups.get(neighbour, ()))
        if len(group) == 4:
            return shape_of(group)
        groups.update(dict.fromkeys(group, group))
    return None


def solve(lines: Iterator[str]) -> str:
    calls = [int(number) for number in next(lines).split(",")]
    wins = Counter(prize(card, calls) for card in lines)
    return ",".join(f"{shape}:{wins[shape]}" for shape in "ILOST")


if __name__ == "__main__":
    print(solve(sys.stdin))
