"""Making a failing input smaller while it still fails."""

import math
import re
from collections.abc import Callable
from typing import TypeVar

# Pieces of a rigid format cannot be dropped; this many failures in a row are taken to show it.
_MAX_MISSES = 12
# Each number takes several runs, and lowering a few among many makes nothing easier to read.
_MOST_NUMBERS = 50

Piece = TypeVar("Piece")


def drop_pieces(
    pieces: list[Piece], fails: Callable[[list[Piece]], bool], patience: float = math.inf
) -> list[Piece]:
    """Drop ever smaller runs of pieces, from the end backwards, since headers come first."""
    size, misses = max(1, len(pieces) // 2), 0
    while misses < patience:
        before, end = len(pieces), len(pieces)
        while end > 0 and misses < patience:
            rest = pieces[: max(0, end - size)] + pieces[end:]
            end = max(0, end - size)
            if rest and fails(rest):
                pieces, misses = rest, 0
            else:
                misses += 1
        if size == 1 and len(pieces) == before:
            break
        size = max(1, min(size, len(pieces)) // 2)
    return pieces


def _lower_numbers(text: str, fails: Callable[[str], bool]) -> str:
    numbers, misses = list(re.finditer(r"(?<![\w.])[1-9][0-9]{0,17}(?![\w.])", text)), 0
    if len(numbers) > _MOST_NUMBERS:
        return text
    for found in reversed(numbers):
        head, tail = text[: found.start()], text[found.end() :]
        low, high = 0, int(found[0])
        while low < high and misses < _MAX_MISSES:
            middle = (low + high) // 2
            if fails(f"{head}{middle}{tail}"):
                high, misses = middle, 0
            else:
                low, misses = middle + 1, misses + 1
        text = f"{head}{high}{tail}"
    return text


def shrink(text: str, fails: Callable[[str], bool]) -> str:
    """Drops lines, then items or letters within a line, then lowers numbers."""
    lines = drop_pieces(text.removesuffix("\n").split("\n"), lambda rest: fails("\n".join(rest)))
    for row, line in enumerate(lines[:_MAX_MISSES]):
        separator = next((mark for mark in (",", " ") if mark in line), "")

        def fails_with(items: list[str], row: int = row, separator: str = separator) -> bool:
            return fails("\n".join([*lines[:row], separator.join(items), *lines[row + 1 :]]))

        items = line.split(separator) if separator else list(line)
        lines[row] = separator.join(drop_pieces(items, fails_with, _MAX_MISSES))
    return _lower_numbers("\n".join(lines), fails)
