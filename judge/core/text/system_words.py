"""The operating system's names for signals and errors, which it gives only in English."""

from judge.core.text.catalogue.grading import ENGLISH
from judge.core.text.messages import Message

_CODES = {text: code for code, text in ENGLISH.items() if code.startswith("os-")}


def system_words(text: str) -> Message | str:
    """`text` is from `strsignal` or `strerror`. macOS puts a signal's number after a colon."""
    code = _CODES.get(text.partition(":")[0])
    return Message.of(code) if code else text
