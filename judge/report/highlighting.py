"""Users' source code as HTML. Like markup.py, it is not bounded in time, and is for helper.py."""

from collections.abc import Sequence
from functools import lru_cache

import pygments
from pygments.formatters.html import HtmlFormatter
from pygments.lexer import Lexer
from pygments.lexers import get_lexer_by_name, get_lexer_for_filename
from pygments.util import ClassNotFound


@lru_cache(maxsize=256)
def _lexer(suffix: str, language: str) -> Lexer:
    try:
        return get_lexer_by_name(language, stripnl=False)
    except ClassNotFound:
        try:
            return get_lexer_for_filename(f"file.{suffix}", stripnl=False)
        except ClassNotFound:
            return get_lexer_by_name("text", stripnl=False)


_FORMATTER = HtmlFormatter(nowrap=True)


def highlight(files: Sequence[tuple[str, str, str]]) -> list[str]:
    """From each file's text, suffix and language's id, to HTML with the same lines."""
    return [pygments.highlight(text, _lexer(*kind), _FORMATTER) for text, *kind in files]
