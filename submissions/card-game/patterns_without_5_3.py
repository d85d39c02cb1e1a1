# expect: WA
"""Brute force over a typed-out list of size patterns, best score first.

The list omits 5-3, so hands worth 20 get a lower score or none.
"""

import sys
from itertools import combinations

PATTERNS = [[8], [6, 2], [4, 4], [4, 2, 2], [3, 3, 2], [2, 2, 2, 2]]


def is_group(cards: tuple[int, ...]) -> bool:
    """In sorted order, a story rises by 1 at each card and a kind by 10."""
    return {b - a for a, b in zip(cards, cards[1:])} in ({1}, {10})


def can_deal(cards: list[int], sizes: list[int]) -> bool:
    return not sizes or any(
        is_group(group) and can_deal([card for card in cards if card not in group], sizes[1:])
        for group in combinations(cards, sizes[0])
    )


def solve(src: str) -> str:
    cards = sorted("ABCDEFG".index(suit) * 10 + int(rank) for suit, rank in src.split(","))
    for sizes in PATTERNS:
        if can_deal(cards, sizes):
            return str(sum((size - 1) ** 2 for size in sizes))
    return "-"


if __name__ == "__main__":
    for line in sys.stdin:
        print(solve(line.strip()))
