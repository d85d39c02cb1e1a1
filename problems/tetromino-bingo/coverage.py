"""Print the orientation of each shape that wins, as a picture with "/" between its rows."""

import sys

Cell = tuple[int, int]


def winning_group(card: str, turn: dict[str, int]) -> set[Cell]:
    numbers = card.replace("/", ",").split(",")
    groups: list[set[Cell]] = []
    for y, x in (divmod(at, 5) for at in sorted(range(25), key=lambda at: turn[numbers[at]])):
        around = {(y - 1, x), (y + 1, x), (y, x - 1), (y, x + 1)}
        joined = {(y, x)}.union(*(group for group in groups if group & around))
        if len(joined) == 4:
            return joined
        groups = [group for group in groups if not group & around] + [joined]
    return set()


def picture(group: set[Cell]) -> str:
    rows, columns = (sorted(set(axis)) for axis in zip(*group))
    return "/".join("".join("#" if (y, x) in group else "." for x in columns) for y in rows)


calls, *cards = sys.stdin.read().split()
turn = {number: at for at, number in enumerate(calls.split(","))}
print(*{picture(group) for card in cards if (group := winning_group(card, turn))})
