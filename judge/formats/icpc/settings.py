"""A package's YAML files, which know the keys that no reader has used."""

import math
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from judge.core.errors import InputError, mistake
from judge.spec.document import Document, read_document


class Settings:
    """An absent file has no keys."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._document = read_document(path) if path.is_file() else Document(path)
        self._document.raise_mistakes()
        self._used: set[tuple[str, ...]] = set()

    def mistake(self, place: tuple[str, ...], cause: str, remedy: str) -> InputError:
        return mistake(self.path, cause, remedy, self._document.lines.get(place))

    def get(self, *place: str) -> Any:
        self._used.add(place)
        value = self._document.data
        for depth, key in enumerate(place):
            if value and not isinstance(value, dict):
                raise self.mistake(place[:depth], "this is not a map", "write `key: value` lines")
            value = value.get(key) if value else None
        return None if value in ("", "~", "null") else value

    def word(self, *place: str) -> Any:
        """One of the format's own, which are all in lower case."""
        value = self.get(*place)
        return value.lower() if isinstance(value, str) else value

    def keywords(self, *place: str) -> list[str]:
        return [word.lower() for word in self.words(*place)]

    def words(self, *place: str) -> list[str]:
        value = self.get(*place) or []
        words = value.split() if isinstance(value, str) else value
        if not isinstance(words, list) or not all(isinstance(word, str) for word in words):
            raise self.mistake(place, f"`{place[-1]}` is not a list of words", "correct it")
        return words

    def number(self, *place: str, least: float = 0, most: float) -> float | None:
        """0 is always allowed, as packages write it for a limit that they do not set."""
        if (value := self.get(*place)) is None:
            return None
        if (number := as_number(value)) is None or (number and not least <= number <= most):
            cause = f"`{place[-1]}` is not a number from {least:g} to {most:,.0f}"
            raise self.mistake(place, cause, "correct it")
        return number

    def unused(self) -> Iterator[str]:
        data = self._document.data
        for key, value in data.items() if isinstance(data, dict) else ():
            if isinstance(value, dict) and (key,) not in self._used:
                yield from (f"{key}.{inner}" for inner in value if (key, inner) not in self._used)
            elif (key,) not in self._used:
                yield key


def as_number(value: Any) -> float | None:
    try:
        number = float(value)
    except (TypeError, ValueError):
        return None
    return number if math.isfinite(number) and number >= 0 else None
