"""Figure: reads a hand and prints it as SVG, on the deck's grid, cut into its best groups.

A hand with no split is drawn as loose cards.
"""

from __future__ import annotations

import sys
from collections.abc import Iterable
from functools import cache

SUITS = "ABCDEFG"
CELL = 20
INK, GRID = "#22252b", "#d9d4c7"
STORY, KIND = ("#2b4c8c", "#dbe3f3"), ("#c8401f", "#f9e0d8")  # outline and tint

# Cards are numbered so that the next rank is +1 and the next suit +10.
Group = tuple[int, ...]


@cache
def best_split(cards: frozenset[int]) -> tuple[int, tuple[Group, ...]] | None:
    """The best score and its groups. The smallest card left must start a strip."""
    if not cards:
        return 0, ()
    splits = []
    for step in (1, 10):
        group: Group = (min(cards),)
        while group[-1] + step in cards:
            group += (group[-1] + step,)
            if rest := best_split(cards.difference(group)):
                splits.append(((len(group) - 1) ** 2 + rest[0], (group, *rest[1])))
    return max(splits, default=None)


def centre(card: int) -> tuple[int, int]:
    return 8 + CELL * (card % 10), 28 + CELL * (card // 10)


def board() -> str:
    rows = "".join(f"M18 {18 + CELL * row}h{9 * CELL}" for row in range(8))
    columns = "".join(f"M{18 + CELL * column} 18v{7 * CELL}" for column in range(10))
    ranks = "".join(f'<text x="{centre(n)[0]}" y="13">{n}</text>' for n in range(1, 10))
    suits = "".join(
        f'<text x="8" y="{centre(10 * n)[1] + 4}">{suit}</text>' for n, suit in enumerate(SUITS)
    )
    return (
        f'<path d="{rows}{columns}" fill="none" stroke="{GRID}"/>\n'
        f'<g font-family="sans-serif" font-size="12" text-anchor="middle" fill="{INK}">'
        f"{ranks}{suits}</g>"
    )


def dots(cards: Iterable[int], radius: int, paint: str) -> str:
    circles = (f'<circle cx="{x}" cy="{y}" r="{radius}"/>' for x, y in map(centre, cards))
    return f"<g {paint}>{''.join(circles)}</g>"


def strip(first: int, last: int) -> str:
    (left, top), (right, bottom) = centre(first), centre(last)
    size = f'width="{right - left + 15}" height="{bottom - top + 15}"'
    return f'<rect x="{left - 7.5}" y="{top - 7.5}" {size} rx="7.5"/>'


def draw_group(group: Group) -> str:
    colour, tint = STORY if group[1] - group[0] == 1 else KIND
    cards = dots(group, 3, f'fill="{colour}"')
    outline = strip(group[0], group[-1])
    return f'<g fill="{tint}" stroke="{colour}" stroke-width="1.5">{outline}{cards}</g>'


def figure(text: str) -> str:
    cards = sorted(SUITS.index(suit) * 10 + int(rank) for suit, rank in text.strip().split(","))
    if split := best_split(frozenset(cards)):
        hand = "\n".join(map(draw_group, split[1]))
    else:
        hand = dots(cards, 5, f'fill="#e9e6dd" stroke="{INK}" stroke-width="1.5"')
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 200 160" width="250" height="200">\n'
        f"{board()}\n{hand}\n</svg>\n"
    )


if __name__ == "__main__":
    sys.stdout.write(figure(sys.stdin.readline()))
