"""Brute force: for each pattern of group sizes, best score first, try every way to deal the hand.

Eight cards have seven patterns and few deals. Both counts explode on larger hands.
"""

import sys
from collections.abc import Iterator
from itertools import combinations

LARGEST_GROUP = 9


def patterns(total: int, largest: int) -> Iterator[list[int]]:
    """Every descending list of sizes, from largest down to 2, that adds up to total."""
    if total == 0:
        yield []
    for size in range(2, min(total, largest) + 1):
        for rest in patterns(total - size, size):
            yield [size, *rest]


def score(sizes: list[int]) -> int:
    return sum((size - 1) ** 2 for size in sizes)


def is_group(cards: tuple[int, ...]) -> bool:
    """In sorted order, a story rises by 1 at each card. The last digit is the rank."""
    is_story = all(b - a == 1 for a, b in zip(cards, cards[1:]))
    return is_story or len({card % 10 for card in cards}) == 1


def can_deal(cards: list[int], sizes: list[int]) -> bool:
    return not sizes or any(
        is_group(group) and can_deal([card for card in cards if card not in group], sizes[1:])
        for group in combinations(cards, sizes[0])
    )


def solve(src: str) -> str:
    cards = sorted("ABCDEFG".index(suit) * 10 + int(rank) for suit, rank in src.split(","))
    for sizes in sorted(patterns(len(cards), LARGEST_GROUP), key=score, reverse=True):
        if can_deal(cards, sizes):
            return str(score(sizes))
    return "-"


if __name__ == "__main__":
    for line in sys.stdin:
        print(solve(line.strip()))
