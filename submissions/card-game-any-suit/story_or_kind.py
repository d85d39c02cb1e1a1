# expect: AC
"""Try every way to give each card a role: part of a story, or part of a kind.

One large group scores more than its pieces, so the roles fix the split: each unbroken run of
story cards is one story, and all the kind cards of a rank are one kind.
"""

import sys
from collections import Counter
from itertools import product


def group_sizes(cards: list[int], in_story: tuple[bool, ...]) -> list[int]:
    stories: dict[int, int] = {}  # the size of each story, by its last card so far
    kinds: Counter[int] = Counter()
    for card, story in zip(cards, in_story):
        if story:
            stories[card] = stories.pop(card - 1, 0) + 1
        else:
            kinds[card % 10] += 1
    return [*stories.values(), *kinds.values()]


def solve(src: str) -> str:
    cards = sorted("ABCDEFG".index(suit) * 10 + int(rank) for suit, rank in src.split(","))
    splits = (group_sizes(cards, roles) for roles in product((True, False), repeat=len(cards)))
    scores = (sum((size - 1) ** 2 for size in sizes) for sizes in splits if min(sizes) >= 2)
    return str(max(scores, default="-"))


if __name__ == "__main__":
    for line in sys.stdin:
        print(solve(line.strip()))
