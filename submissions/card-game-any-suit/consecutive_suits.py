# expect: WA
"""Depth-first search over strips, where the next rank is +1 and the next suit +10.

That solves card-game. Here a kind may skip suits, so A3, C3 and G3 are a group too.
"""

import sys


def scores(cards: frozenset[int]) -> list[int]:
    """The score of every split of the cards."""
    if not cards:
        return [0]
    found = []
    for step in (1, 10):
        strip = [min(cards)]
        while strip[-1] + step in cards:
            strip.append(strip[-1] + step)
            found += [(len(strip) - 1) ** 2 + rest for rest in scores(cards.difference(strip))]
    return found


def solve(src: str) -> str:
    cards = frozenset("ABCDEFG".index(suit) * 10 + int(rank) for suit, rank in src.split(","))
    return str(max(scores(cards), default="-"))


if __name__ == "__main__":
    for line in sys.stdin:
        print(solve(line.strip()))
