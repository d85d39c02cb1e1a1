"""Input validator: exits 42 if standard input is one hand, else 43 with the reason."""

from __future__ import annotations

import re
import sys

# Graded hands have 8 cards. Larger ones show how a program's time grows.
FEWEST, MOST = 8, 24


def fault(text: str) -> str | None:
    if not text.endswith("\n") or text.count("\n") != 1:
        return "the input must be one line that ends with a newline"
    cards = text[:-1].split(",")
    for card in cards:
        if not re.fullmatch("[A-G][1-9]", card):
            return f"{card[:20]!r} is not a card from A1 to G9"
        if cards.count(card) > 1:
            return f"{card} appears more than once"
    if not FEWEST <= len(cards) <= MOST:
        return f"a hand has {FEWEST} to {MOST} cards, not {len(cards)}"
    return None


if __name__ == "__main__":
    if reason := fault(sys.stdin.buffer.read().decode(errors="replace")):
        print(reason, file=sys.stderr)
        sys.exit(43)
    sys.exit(42)
