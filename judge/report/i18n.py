"""English and Japanese, through gettext."""

import gettext
import io
import re
from functools import cache, lru_cache
from pathlib import Path

import polib

LOCALES = {"en": "English", "ja": "日本語"}
_FOLDER = Path(__file__).with_name("locale")
# The context of catalogue entries that translate the grader's English messages.
_GRADER = "grader"


@cache
def _catalogue(locale: str) -> polib.POFile:
    """Read as text, so that no compiled file can go stale."""
    path = _FOLDER / f"{locale}.po"
    return polib.pofile(str(path)) if path.exists() else polib.POFile()


@cache
def translations(locale: str) -> gettext.NullTranslations:
    if catalogue := _catalogue(locale):
        return gettext.GNUTranslations(io.BytesIO(catalogue.to_binary()))
    return gettext.NullTranslations()


@cache
def _sentences(locale: str) -> list[tuple[re.Pattern[str], str]]:
    return [
        (
            re.compile(re.sub(r"%\\\((\w+)\\\)s", r"(?P<\1>.+?)", re.escape(entry.msgid))),
            entry.msgstr,
        )
        for entry in _catalogue(locale)
        if entry.msgctxt == _GRADER
    ]


@lru_cache(maxsize=4096)
def translate_message(message: str, locale: str) -> str:
    """Results are stored in English. The judge's own sentences are translated when shown."""
    first, newline, rest = message.partition("\n")
    for pattern, translated in _sentences(locale):
        while match := pattern.search(first):
            first = first[: match.start()] + translated % match.groupdict() + first[match.end() :]
    return first + newline + rest
