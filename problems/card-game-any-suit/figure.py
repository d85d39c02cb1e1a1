"""Figure: reads a hand and prints it as SVG, on the deck's grid, cut into its best groups.

A thin line joins a kind across its gaps. A hand with no split is drawn as loose cards.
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
def best_stories(cards: Group, spare: tuple[int, ...]) -> tuple[int, tuple[Group, ...]] | None:
    """The best score and its stories, given how many cards of each rank are already left over.

    One kind scores more than two of the same rank, so each rank's spare cards form one kind.
    """
    if not cards:
        return None if 1 in spare else (sum((n - 1) ** 2 for n in spare if n), ())
    rank = cards[0] % 10
    best = best_stories(cards[1:], (*spare[:rank], spare[rank] + 1, *spare[rank + 1 :]))
    for size in range(2, len(cards) + 1):
        if cards[size - 1] != cards[0] + size - 1:
            break
        if rest := best_stories(cards[size:], spare):
            split = (size - 1) ** 2 + rest[0], (cards[:size], *rest[1])
            best = max(best or split, split)
    return best


def best_split(cards: list[int]) -> list[Group]:
    """Kinds come first, so that their lines pass behind the stories."""
    if not (best := best_stories(tuple(cards), (0,) * 10)):
        return []
    spare = sorted(set(cards).difference(*best[1]))
    kinds = (tuple(card for card in spare if card % 10 == rank) for rank in range(1, 10))
    return [*filter(None, kinds), *best[1]]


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
    step, (colour, tint) = (1, STORY) if group[1] - group[0] == 1 else (10, KIND)
    firsts = [card for card in group if card - step not in group]
    lasts = [card for card in group if card + step not in group]
    outline = "".join(map(strip, firsts, lasts))
    if len(firsts) > 1:
        (x, top), (_, bottom) = centre(group[0]), centre(group[-1])
        outline = f'<path d="M{x} {top}V{bottom}"/>{outline}'
    cards = dots(group, 3, f'fill="{colour}"')
    return f'<g fill="{tint}" stroke="{colour}" stroke-width="1.5">{outline}{cards}</g>'


def figure(text: str) -> str:
    cards = sorted(SUITS.index(suit) * 10 + int(rank) for suit, rank in text.strip().split(","))
    if split := best_split(cards):
        hand = "\n".join(map(draw_group, split))
    else:
        hand = dots(cards, 5, f'fill="#e9e6dd" stroke="{INK}" stroke-width="1.5"')
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 200 160" width="250" height="200">\n'
        f"{board()}\n{hand}\n</svg>\n"
    )


if __name__ == "__main__":
    sys.stdout.write(figure(sys.stdin.readline()))
