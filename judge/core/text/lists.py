"""Names, and lists of them, in a sentence."""

from collections.abc import Sequence


def some(names: Sequence[str], most: int = 8) -> str:
    """The first few, and how many more there are."""
    more = f" and {len(names) - most} more" if len(names) > most else ""
    return ", ".join(names[:most]) + more


def first_few(names: Sequence[str], most: int = 8) -> str:
    """As `some`, for a sentence in any language."""
    return ", ".join(names[:most]) + " …" * (len(names) > most)


def shortened(text: str, most: int = 500) -> str:
    """Without its middle if it is long, so that a sentence keeps the words around a huge name."""
    return text if len(text) <= most else f"{text[: most // 2]}…{text[1 - most // 2 :]}"


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'s' * (count != 1)}"
