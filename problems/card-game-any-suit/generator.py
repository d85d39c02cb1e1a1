"""Usage: generator.py SEED SIZE. Prints a hand of SIZE cards, from 8 to 24.

Cards drawn at random almost never split. So the hand is built from groups that mostly touch,
which gives rival splits, and then sometimes one card is moved, which may leave none.
"""

import random
import sys

FEWEST, MOST = 8, 24
TOUCH_CHANCE = 0.9
MOVE_CHANCE = 0.3

# The next rank is +1 and the next suit +10.
DECK = {suit * 10 + rank for suit in range(7) for rank in range(1, 10)}


def groups(rng: random.Random, cards: set[int], size: int) -> list[set[int]]:
    """Every story of this size among the cards, and some of the kinds."""
    stories = [set(range(first, first + size)) for first in sorted(cards)]
    # Kinds far outnumber stories, so draw just one for each card.
    kinds = [
        {suit * 10 + card % 10 for suit in rng.sample(range(7), size)}
        for card in sorted(cards)
        if size <= 7
    ]
    return [group for group in stories + kinds if group <= cards]


def border(hand: set[int]) -> set[int]:
    return {card + step for card in hand for step in (1, -1, 10, -10)} & (DECK - hand)


def generate(seed: int, size: int) -> str:
    rng = random.Random(seed)
    hand: set[int] = set()
    while left := size - len(hand):
        # Favour short groups, and never leave room for just one card.
        sizes = [n for n in range(2, min(left, 9) + 1) if left - n != 1]
        [group_size] = rng.choices(sizes, weights=[1 / n**2 for n in sizes])
        choices = groups(rng, DECK - hand, group_size)
        if hand and rng.random() < TOUCH_CHANCE:
            near = border(hand)
            choices = [group for group in choices if group & near]
        if choices:
            hand |= rng.choice(choices)
    cards = rng.sample(sorted(hand), size)
    if rng.random() < MOVE_CHANCE:
        cards[rng.randrange(size)] = rng.choice(sorted(border(hand)))
    return ",".join(f"{'ABCDEFG'[card // 10]}{card % 10}" for card in cards) + "\n"


if __name__ == "__main__":
    if len(sys.argv) != 3 or not FEWEST <= int(sys.argv[2]) <= MOST:
        sys.exit(f"usage: generator.py SEED SIZE, with SIZE from {FEWEST} to {MOST}")
    sys.stdout.write(generate(int(sys.argv[1]), int(sys.argv[2])))
