"""Lists of names in a sentence."""

from collections.abc import Sequence

_NAMED = 8


def some(names: Sequence[str]) -> str:
    """The first few, and how many more there are."""
    more = f" and {len(names) - _NAMED} more" if names[_NAMED:] else ""
    return ", ".join(names[:_NAMED]) + more


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'s' * (count != 1)}"
