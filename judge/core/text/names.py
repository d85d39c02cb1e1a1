"""Comparing and ordering names as people do."""

import unicodedata
from functools import cache
from typing import Any


def name_key(name: str) -> str:
    """The same for two spellings that differ only in letter case or Unicode normal form."""
    return unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name).casefold())


@cache
def _natural() -> Any:
    from natsort import natsort_keygen  # Slow to import, and `judge test` sorts nothing.

    return natsort_keygen()


def natural_key(name: str) -> tuple[Any, str]:
    """`p2` comes before `p10`. Accents and letter case only break ties."""
    letters = unicodedata.normalize("NFKD", name.casefold())
    return _natural()("".join(c for c in letters if not unicodedata.combining(c))), name


def label(ordinal: int) -> str:
    """A problem's, from 1: A to Z, then AA."""
    rest, letter = divmod(ordinal - 1, 26)
    return (label(rest) if rest else "") + chr(ord("A") + letter)
