# expect: AC
"""Pad the card to 7x7, flatten it to 49 characters, and match one pattern for each orientation.

A pattern asks for four marked cells and for unmarked cells all around them. The padding gives
edge cells such a border too, and keeps the end of one row away from the start of the next.
"""

from __future__ import annotations

import re
import sys
from collections import Counter
from collections.abc import Iterator

WIDTH = 7
# Each picture is one orientation, with "/" between its rows.
PICTURES = {
    "I": "#### #/#/#/#",
    "L": "###/#.. ###/..# #../### ..#/### ##/#./#. ##/.#/.# #./#./## .#/.#/##",
    "O": "##/##",
    "S": "##./.## .##/##. #./##/.# .#/##/#.",
    "T": "###/.#. .#./### #./##/#. .#/##/.#",
}


def pattern_of(picture: str) -> re.Pattern[str]:
    flat = "".join(row.ljust(WIDTH) for row in picture.split("/"))
    cells = {i for i, c in enumerate(flat) if c == "#"}
    border = {i + step for i in cells for step in (-WIDTH, -1, 1, WIDTH)} - cells
    span = range(min(border), max(border) + 1)
    return re.compile("".join("#" if i in cells else "-" if i in border else "." for i in span))


PATTERNS = [
    (shape, pattern_of(picture)) for shape in PICTURES for picture in PICTURES[shape].split()
]


def prize(card: str, calls: list[int]) -> str | None:
    places = {
        int(number): y * WIDTH + x
        for y, row in enumerate(card.split("/"), start=1)
        for x, number in enumerate(row.split(","), start=1)
    }
    marks = "-" * WIDTH**2
    for place in (places[number] for number in calls if number in places):
        marks = marks[:place] + "#" + marks[place + 1 :]
        for shape, pattern in PATTERNS:
            if pattern.search(marks):
                return shape
    return None


def solve(lines: Iterator[str]) -> str:
    calls = [int(number) for number in next(lines).split(",")]
    wins = Counter(prize(card, calls) for card in lines)
    return ",".join(f"{shape}:{wins[shape]}" for shape in "ILOST")


if __name__ == "__main__":
    print(solve(sys.stdin))
