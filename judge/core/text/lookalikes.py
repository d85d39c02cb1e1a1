"""Names that a reader could not tell apart, by Unicode's own data (UTS #39)."""

import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from functools import cache, lru_cache

import regex

from judge.core.text.names import name_key

# The flags of England, Scotland and Wales are a black flag, with a region spelt in invisible tags.
_REGIONS = (
    "".join(chr(0xE0000 + ord(c)) for c in f"gb{part}\x7f") for part in ("eng", "sct", "wls")
)
_SEQUENCE = regex.compile(
    rf"""
    \U0001F3F4 (?: {"|".join(_REGIONS)} )
    | \p{{Emoji}} [\uFE0E\uFE0F]
    | \p{{Ideographic}} [\uFE00-\uFE02\U000E0100-\U000E01EF]
    | (?<= \p{{ExtPict}} [\uFE0F\p{{EMod}}]? ) \u200D (?= \p{{ExtPict}} )
    """,
    regex.VERBOSE,
)
# Python's own tables may be older than the emoji on people's phones.
_INVISIBLE = regex.compile(r"[\p{C}\p{Default_Ignorable_Code_Point}\u2800]")
_SELECTOR = regex.compile(r"[\p{Variation_Selector}\u200D]")
_EMOJI_OR_TEXT = regex.compile(r"(\p{ExtPict}\uFE0F)")
# What people type in earnest, and are used to telling apart: `1` and `l`, or `カ` and `力`.
_ORDINARY = regex.compile(r"[ -~\p{scx=Hiragana}\p{scx=Katakana}\p{Han}]")


def normalised(text: str) -> str:
    """In NFKC with single spaces. An emoji such as ‼️ stays one, where NFKC would spell it out."""
    parts = _EMOJI_OR_TEXT.split(text)
    parts[::2] = [unicodedata.normalize("NFKC", part) for part in parts[::2]]
    return " ".join("".join(parts).split())


def is_visible(name: str) -> bool:
    """Whether each joiner or selector in it belongs to an emoji or an ideograph."""
    return not _INVISIBLE.search(_SEQUENCE.sub("", name))


@cache
def _prototypes() -> dict[int, str]:
    """The library lists each of Unicode's pairs both ways, so a prototype is the hub of a star."""
    from confusable_homoglyphs.confusables import confusables_data

    # It wraps right-to-left letters in marks.
    twins = {
        text.strip("\u200e"): [each["c"].strip("\u200e") for each in listed]
        for text, listed in confusables_data.items()
    }
    return {
        ord(text): max(text, others[0], key=lambda each: (len(twins[each]), len(each), each))
        for text, others in twins.items()
        if len(text) == 1
    }


@lru_cache(maxsize=8192)
def _skeleton(name: str) -> str:
    # First as it is written: a Greek capital nu is an N, but a small one is a v.
    text = unicodedata.normalize("NFKD", _SELECTOR.sub("", name)).translate(_prototypes())
    return unicodedata.normalize("NFKD", text.casefold().translate(_prototypes()))


def look_alike(one: str, other: str) -> bool:
    """Whether only selectors, or letters that pass for others, make them differ."""
    keys = [name_key(_SELECTOR.sub("", name)) for name in (one, other)]
    unusual = [_ORDINARY.sub(" ", key).rstrip() for key in keys]
    return keys[0] == keys[1] or (_skeleton(one) == _skeleton(other) and unusual[0] != unusual[1])


class NameIndex:
    """Names, arranged for finding those that another looks like."""

    def __init__(self, names: Iterable[str] = ()) -> None:
        self._names: dict[str, list[str]] = defaultdict(list)
        for name in names:
            self.add(name)

    def add(self, name: str) -> None:
        for shape in _shapes(name):
            self._names[shape].append(name)

    def like(self, name: str) -> list[str]:
        near = (each for shape in _shapes(name) for each in self._names.get(shape, ()))
        return [each for each in dict.fromkeys(near) if look_alike(name, each)]


@lru_cache(maxsize=8192)
def _shapes(name: str) -> frozenset[str]:
    """Two names that look alike have one of these in common."""
    return frozenset((_skeleton(name), name_key(_SELECTOR.sub("", name))))
