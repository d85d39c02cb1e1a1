"""Figure: reads a game and prints its first cards as SVG, each at the moment it wins.

Marked cells are circled, the winning shape is filled in, and the last call is underlined.
A card that never wins is shown when a group first jumps past four cells, with a dashed outline.
"""

import sys
from collections.abc import Iterator
from itertools import combinations, islice

MOST_CARDS = 4
CELL = 20
ACROSS, DOWN = 112, 124  # from one card to the next
INK, GRID, INDIGO, VERMILION = "#22252b", "#d9d4c7", "#2b4c8c", "#c8401f"
INDIGO_TINT, GREY_TINT = "#dbe3f3", "#e9e6dd"

Cell = tuple[int, int]

CELLS = [(x, y) for y in range(5) for x in range(5)]
# The sum of squared distances over a shape's six pairs of cells names it.
SHAPES = {20: "I", 14: "L", 8: "O", 12: "S", 11: "T"}


def neighbours(x: int, y: int) -> list[Cell]:
    return [(x, y - 1), (x + 1, y), (x, y + 1), (x - 1, y)]


def moment(marks: list[Cell]) -> tuple[list[Cell], list[Cell]]:
    """The marks so far and the last one's group, at the win, or else at the first jump."""
    jumps = []
    for count in range(1, len(marks) + 1):
        marked, group = marks[:count], [marks[count - 1]]
        for cell in group:  # the list grows as the walk finds cells
            group.extend(n for n in neighbours(*cell) if n in marked and n not in group)
        if len(group) == 4:
            return marked, group
        if len(group) > 4:
            jumps.append((marked, group))
    return jumps[0]


def shape_of(group: list[Cell]) -> str:
    return SHAPES[sum((x - u) ** 2 + (y - v) ** 2 for (x, y), (u, v) in combinations(group, 2))]


def outline(group: list[Cell]) -> Iterator[str]:
    for x, y in group:
        corners = [
            f"{CELL * (x + u)} {CELL * (y + v)}" for u, v in ((0, 0), (1, 0), (1, 1), (0, 1))
        ]
        for side, neighbour in enumerate(neighbours(x, y)):
            if neighbour not in group:
                yield f"M{corners[side]}L{corners[(side + 1) % 4]}"


def draw_card(card: str, calls: list[int]) -> Iterator[str]:
    cells = dict(zip(map(int, card.replace("/", ",").split(",")), CELLS))
    marked, group = moment([cells[call] for call in calls if call in cells])
    won = len(group) == 4
    fill, ink = (VERMILION, "#fff") if won else (GREY_TINT, INK)

    lines = "".join(f"M0 {CELL * n}h{5 * CELL}M{CELL * n} 0v{5 * CELL}" for n in range(6))
    for x, y in group:
        yield f'<rect x="{CELL * x}" y="{CELL * y}" width="{CELL}" height="{CELL}" fill="{fill}"/>'
    yield f'<path d="{lines}" fill="none" stroke="{GRID}"/>'
    yield f'<g fill="{INDIGO_TINT}" stroke="{INDIGO}">'
    for x, y in marked:
        if not (won and (x, y) in group):
            yield f'<circle cx="{CELL * x + 10}" cy="{CELL * y + 10}" r="8.5"/>'
    yield "</g>"
    style = 'stroke-linecap="square"' if won else 'stroke-dasharray="3 4 6 4"'
    yield f'<path d="{"".join(outline(group))}" stroke="{INK}" stroke-width="1.5" {style}/>'

    for number, (x, y) in cells.items():
        paint = f' fill="{ink}"' if (x, y) in group else ""
        yield f'<text x="{CELL * x + 10}" y="{CELL * y + 13.5}"{paint}>{number}</text>'
    x, y = marked[-1]
    yield f'<path d="M{CELL * x + 6} {CELL * y + 15.5}h8" stroke="{ink}" stroke-width="1.2"/>'
    name = shape_of(group) if won else f"{len(group)} &gt; 4"
    font = f'font-size="14" font-weight="bold" fill="{VERMILION if won else INK}"'
    yield f'<text x="50" y="115" {font}>{name}</text>'


def figure(lines: Iterator[str]) -> str:
    calls = [int(number) for number in next(lines).split(",")]
    cards = list(islice(lines, MOST_CARDS))
    hidden = sum(1 for _ in lines)
    columns, rows = min(len(cards), 2), (len(cards) + 1) // 2
    width, height = ACROSS * columns - 8, DOWN * rows - 4 + (14 if hidden else 0)
    scale = 2 / columns
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}"'
        f' width="{width * scale:g}" height="{height * scale:g}">',
        f'<g font-family="sans-serif" font-size="10.5" text-anchor="middle" fill="{INK}">',
    ]
    for n, card in enumerate(cards):
        place = f"translate({2 + ACROSS * (n % 2)} {2 + DOWN * (n // 2)})"
        parts.append(f'<g transform="{place}">{"".join(draw_card(card, calls))}</g>')
    if hidden:
        parts.append(f'<text x="{width // 2}" y="{height - 3}" font-size="13">+{hidden}</text>')
    return "\n".join([*parts, "</g>", "</svg>", ""])


if __name__ == "__main__":
    sys.stdout.write(figure(sys.stdin))
