"""English and Japanese, through gettext."""

import gettext
import io
from functools import cache
from pathlib import Path

import polib

from judge.core.text.catalogue import ENGLISH
from judge.core.text.messages import Message

LOCALES = {"en": "English", "ja": "日本語"}
_FOLDER = Path(__file__).with_name("locale")


@cache
def _catalogue(locale: str) -> polib.POFile:
    """Read as text, so that no compiled file can go stale."""
    whole = polib.POFile()
    for part in map(polib.pofile, map(str, sorted(_FOLDER.glob(f"{locale}/*.po")))):
        whole.metadata = part.metadata
        whole += part
    return whole


@cache
def translations(locale: str) -> gettext.NullTranslations:
    if catalogue := _catalogue(locale):
        return gettext.GNUTranslations(io.BytesIO(catalogue.to_binary()))
    return gettext.NullTranslations()


def translate_message(message: Message, locale: str) -> str:
    return message.render(lambda code: translations(locale).pgettext(code, ENGLISH[code]))
