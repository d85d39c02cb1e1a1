# expect: AC
"""Depth-first search that tries the longest strips first and drops hopeless branches.

The largest group nearly fixes the score, so a good split turns up early. After that, a branch
is worth following only if its cards would beat that split when taken as one single group.
"""

import sys

NO_SPLIT = -1


def strips(cards: set[int]) -> list[list[int]]:
    """The strips that start at the smallest card. The next rank is +1, the next suit +10."""
    found = []
    for step in (1, 10):
        strip = [min(cards)]
        while strip[-1] + step in cards:
            strip = [*strip, strip[-1] + step]
            found.append(strip)
    return found


def search(cards: set[int], score: int, best: int) -> int:
    if not cards:
        return max(score, best)
    if score + (len(cards) - 1) ** 2 <= best:
        return best
    for strip in sorted(strips(cards), key=len, reverse=True):
        best = search(cards.difference(strip), score + (len(strip) - 1) ** 2, best)
    return best


def solve(src: str) -> str:
    cards = {"ABCDEFG".index(suit) * 10 + int(rank) for suit, rank in src.split(",")}
    best = search(cards, 0, NO_SPLIT)
    return "-" if best == NO_SPLIT else str(best)


if __name__ == "__main__":
    for line in sys.stdin:
        print(solve(line.strip()))
