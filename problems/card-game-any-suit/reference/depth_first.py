"""Depth-first search: the smallest card left starts a story or joins any others of its rank.

Many choices of kinds leave the same cards behind, so the results are cached.
"""

import sys
from collections.abc import Iterator
from functools import cache
from itertools import combinations


def groups(cards: frozenset[int]) -> Iterator[tuple[int, ...]]:
    """The groups that hold the smallest card. The next rank is +1, the next suit +10."""
    first = min(cards)
    last = first + 1
    while last in cards:
        yield tuple(range(first, last + 1))
        last += 1
    same_rank = [card for card in cards if card != first and card % 10 == first % 10]
    for count in range(1, len(same_rank) + 1):
        for others in combinations(same_rank, count):
            yield (first, *others)


@cache
def scores(cards: frozenset[int]) -> set[int]:
    """Every score that a split of the cards can have."""
    if not cards:
        return {0}
    return {
        (len(group) - 1) ** 2 + rest
        for group in groups(cards)
        for rest in scores(cards.difference(group))
    }


def solve(src: str) -> str:
    cards = frozenset("ABCDEFG".index(suit) * 10 + int(rank) for suit, rank in src.split(","))
    return str(max(scores(cards), default="-"))


if __name__ == "__main__":
    for line in sys.stdin:
        print(solve(line.strip()))
