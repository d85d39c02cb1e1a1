"""Input validator: exits 42 if standard input is the calls and some cards, else 43 with why."""

from __future__ import annotations

import sys

NUMBERS = {str(number) for number in range(1, 100)}


def fault(text: str) -> str | None:
    if not text.endswith("\n"):
        return "the input must end with a newline"
    calls, *cards = text[:-1].split("\n")
    if sorted(calls.split(",")) != sorted(NUMBERS):
        return "line 1: the calls must be the numbers 1 to 99, once each"
    if not cards:
        return "there must be at least one card"
    for line, card in enumerate(cards, start=2):
        if [row.count(",") for row in card.split("/")] != [4] * 5:
            return f"line {line}: a card must have 5 rows of 5 cells"
        if len(NUMBERS.intersection(card.replace("/", ",").split(","))) != 25:
            return f"line {line}: a card must hold 25 distinct numbers from 1 to 99"
    return None


if __name__ == "__main__":
    if reason := fault(sys.stdin.buffer.read().decode(errors="replace")):
        print(reason, file=sys.stderr)
        sys.exit(43)
    sys.exit(42)
