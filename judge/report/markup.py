"""Users' Markdown and source code, as HTML that cannot run or fetch anything."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any
from urllib.parse import unquote

import nh3
import pygments
from markdown_it import MarkdownIt
from markupsafe import Markup, escape
from math_core import LatexError, LatexToMathML
from mdit_py_plugins.dollarmath import dollarmath_plugin
from pygments.formatters.html import HtmlFormatter
from pygments.lexer import Lexer
from pygments.lexers import get_lexer_by_name, get_lexer_for_filename
from pygments.util import ClassNotFound

from judge.core.encoding import guess_text
from judge.core.excerpt import CUT, printable
from judge.core.program import Language, Source, SourceFile

SHOWN_SOURCE_BYTES = 100_000

_MATHML = (
    "math mi mn mo ms mtext mspace mrow mfrac msqrt mroot mstyle mpadded mphantom msub msup "
    "msubsup munder mover munderover mmultiscripts mprescripts mtable mtr mtd"
)
_MATHML_ATTRIBUTES = (
    "display displaystyle scriptlevel mathvariant stretchy symmetric largeop movablelimits form "
    "lspace rspace minsize maxsize accent accentunder linethickness width height depth"
)
_CLEANER = nh3.Cleaner(
    tags=nh3.ALLOWED_TAGS | set(_MATHML.split()),
    attributes={
        "a": {"href", "title"},
        "img": {"src", "alt", "title"},
        "ol": {"start"},
        **{tag: set(_MATHML_ATTRIBUTES.split()) for tag in _MATHML.split()},
    },
    url_schemes={"http", "https", "mailto"},
    set_tag_attribute_values={tag: {"tabindex": "0"} for tag in ("pre", "table")},
)


def _maths(latex: str, options: dict[str, Any]) -> str:
    try:
        return LatexToMathML().convert_with_local_state(latex, displaystyle=options["display_mode"])
    except LatexError:
        return f"<code>{escape(latex)}</code>"


def _image(renderer: Any, tokens: Sequence[Any], at: int, options: Any, env: dict[str, Any]) -> str:
    target = str(tokens[at].attrs["src"])
    text = renderer.renderInlineAsText(tokens[at].children, options, env)
    if name := env["images"].get(unquote(target)):
        return f'<img src="{escape(env["folder"] + name)}" alt="{escape(text)}">'
    if target.startswith(("http://", "https://")):  # A page asks nothing of another origin.
        return f'<a href="{escape(target)}">{escape(text or target)}</a>'
    return f"{escape(text)}"


_MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable(["table", "strikethrough"])
_MARKDOWN.use(dollarmath_plugin, renderer=_maths, allow_space=False, allow_digits=False)
_MARKDOWN.add_render_rule("image", _image)


def markdown(text: str, images: Mapping[str, str] | None = None, folder: str = "") -> Markup:
    """`images` gives the file in `folder` for each image that the text may show."""
    html = _CLEANER.clean(_MARKDOWN.render(text, {"images": images or {}, "folder": folder}))
    # What may scroll has to be reachable by keyboard.
    return Markup(html.replace('<math display="block"', '<math display="block" tabindex="0"'))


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


def _highlight(file: SourceFile, language: Language | None) -> Markup:
    """One <span class="line"> for each line, which the stylesheet numbers."""
    text = guess_text(file.data) or file.data.decode(errors="replace")
    text = text[:SHOWN_SOURCE_BYTES] + CUT * (len(text) > SHOWN_SOURCE_BYTES)
    suffix = file.path.rpartition(".")[2]
    is_own = language and f".{suffix}" in language.suffixes
    lexer = _lexer(suffix, language.id if language and is_own else "")
    html = pygments.highlight(printable(text.replace("\r\n", "\n")), lexer, _FORMATTER)
    return Markup("".join(f'<span class="line">{line}\n</span>' for line in html.split("\n")[:-1]))


def listing(source: Source) -> list[tuple[str, Markup]]:
    """Each text file's path and highlighted code, starting with the entry."""
    files = sorted(source.files, key=lambda file: file.path != source.entry)
    return [(f.path, _highlight(f, source.language)) for f in files if b"\0" not in f.data]
