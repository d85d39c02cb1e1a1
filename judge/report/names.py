"""Finding a contestant's name in text."""

import re
from collections.abc import Iterable

from judge.core.text.names import name_key

_LETTER = "[A-Za-zÀ-ɏ]"
# Anywhere but inside a word or a number. Japanese has no spaces, so only Latin letters make words.
_EDGE = rf"(?:(?<!{_LETTER})|(?!{_LETTER})|(?<=[a-z])(?=[A-Z]))(?:(?<!\d)|(?!\d))"


def as_word(*names: str) -> re.Pattern[str]:
    """In any case: `ken` is in `ken_2.py` and `KenSolver`, but not in `token`."""
    choices = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    return re.compile(f"{_EDGE}(?i:{choices}){_EDGE}")


def is_among(names: Iterable[str], listed: frozenset[str]) -> bool:
    return not set(map(name_key, names)).isdisjoint(map(name_key, listed))
