"""Print the sizes of the groups in the hand's best split, such as 4-2-2, or no-split."""


def splits(cards: frozenset[int]) -> list[list[int]]:
    if not cards:
        return [[]]
    found = []
    for step in (1, 10):
        strip = [min(cards)]
        while strip[-1] + step in cards:
            strip.append(strip[-1] + step)
            found += [[len(strip), *rest] for rest in splits(cards.difference(strip))]
    return found


hand = frozenset("ABCDEFG".index(suit) * 10 + int(rank) for suit, rank in input().split(","))
best = max(splits(hand), key=lambda sizes: sum((size - 1) ** 2 for size in sizes), default=[])
print("-".join(map(str, sorted(best, reverse=True))) or "no-split")
