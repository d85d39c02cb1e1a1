# expect: WA
"""Greedy: serve the cards that have only one neighbour first, then take the longest strips.

Such a card must indeed join its neighbour. But their strip need not run as far as it can,
and this program never takes a choice back.
"""

import sys

STEPS = (1, -1, 10, -10)  # the next rank is +1, the next suit +10


def strips(start: int, cards: set[int]) -> list[list[int]]:
    """The longest strip from start towards each of its neighbours."""
    found = []
    for step in STEPS:
        strip = [start]
        while strip[-1] + step in cards:
            strip.append(strip[-1] + step)
        if len(strip) > 1:
            found.append(strip)
    return found


def solve(src: str) -> str:
    cards = {"ABCDEFG".index(suit) * 10 + int(rank) for suit, rank in src.split(",")}
    score = 0
    while cards:
        choices = [strips(card, cards) for card in sorted(cards)]
        if not all(choices):
            return "-"
        isolated = [choice for choice in choices if len(choice) == 1]
        longest = max((strip for choice in isolated or choices for strip in choice), key=len)
        score += (len(longest) - 1) ** 2
        cards.difference_update(longest)
    return str(score)


if __name__ == "__main__":
    for line in sys.stdin:
        print(solve(line.strip()))
