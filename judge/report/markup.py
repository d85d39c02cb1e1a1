"""Users' Markdown, as HTML that cannot run or fetch anything.

Nothing here is bounded in time, so only helper.py imports it. Pages ask a Renderer.
"""

from collections.abc import Mapping, Sequence
from typing import Any
from urllib.parse import unquote

import nh3
from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markupsafe import escape
from mdit_py_plugins.dollarmath import dollarmath_plugin
from mdit_py_plugins.dollarmath.index import math_block_dollar

from judge.report import maths

# Macros, tables and link references can multiply a text.
_MAX_GROWTH = 100

_CLEANER = nh3.Cleaner(
    tags=nh3.ALLOWED_TAGS | maths.ELEMENTS,
    attributes={
        "a": {"href", "title"},
        "img": {"src", "alt", "title"},
        "ol": {"start"},
        "th": {"class"},
        "td": {"class"},
        **{tag: set(maths.ATTRIBUTES) for tag in maths.ELEMENTS - {"code"}},
    },
    url_schemes={"http", "https", "mailto"},
    set_tag_attribute_values={tag: {"tabindex": "0"} for tag in ("pre", "table")},
)
_MATHS_BLOCK = math_block_dollar(allow_labels=False, allow_blank_lines=True)


def _maths_block(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """`$$x$$ and so on` starts a paragraph. The plugin would take all up to a later `$$`."""
    line = state.src[state.bMarks[start] : state.eMarks[start]].strip()
    return "$$" not in line[2:-2] and _MATHS_BLOCK(state, start, end, silent)


def _maths(renderer: Any, tokens: Sequence[Any], at: int, options: Any, env: Any) -> str:
    token = tokens[at]
    html = maths.formula(token.content.strip(), is_display=token.type != "math_inline")
    return f"<div>{html}</div>" if token.block else html


def _cell(renderer: Any, tokens: Sequence[Any], at: int, options: Any, env: Any) -> str:
    """A class, as the live server's CSP forbids style attributes."""
    side = tokens[at].attrs.get("style", "").removeprefix("text-align:")
    return f'<{tokens[at].tag} class="align-{side}">' if side else f"<{tokens[at].tag}>"


def _link(renderer: Any, tokens: Sequence[Any], at: int, options: Any, env: Any) -> str:
    """A relative link is left as text, since its target is not published."""
    if not tokens[at].attrs["href"].lower().startswith(("http://", "https://", "mailto:")):
        close = next(tokens[n] for n in range(at, len(tokens)) if tokens[n].type == "link_close")
        tokens[at].hidden = close.hidden = True
    return str(renderer.renderToken(tokens, at, options, env))


def _image(renderer: Any, tokens: Sequence[Any], at: int, options: Any, env: dict[str, Any]) -> str:
    target = str(tokens[at].attrs["src"])
    text = renderer.renderInlineAsText(tokens[at].children, options, env)
    if name := env["images"].get(unquote(target)):
        return f'<img src="{escape(env["folder"] + name)}" alt="{escape(text)}">'
    if target.startswith(("http://", "https://")):  # A page asks nothing of another origin.
        return f'<a href="{escape(target)}">{escape(text or target)}</a>'
    return f"{escape(text)}"


_MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable(["table", "strikethrough"])
_MARKDOWN.use(dollarmath_plugin, allow_space=False, allow_digits=False, double_inline=True)
_MARKDOWN.block.ruler.at("math_block", _maths_block)
_MARKDOWN.add_render_rule("math_inline", _maths)
_MARKDOWN.add_render_rule("math_inline_double", _maths)
_MARKDOWN.add_render_rule("math_block", _maths)
_MARKDOWN.add_render_rule("th_open", _cell)
_MARKDOWN.add_render_rule("td_open", _cell)
_MARKDOWN.add_render_rule("link_open", _link)
_MARKDOWN.add_render_rule("image", _image)


def markdown(text: str, images: Mapping[str, str] | None = None, folder: str = "") -> str:
    """`images` gives the file in `folder` for each image that the text may show."""
    html = _MARKDOWN.render(text, {"images": images or {}, "folder": folder})
    if len(html) > _MAX_GROWTH * len(text) + 1000:
        raise ValueError(f"its HTML is over {_MAX_GROWTH} times as long")
    return _CLEANER.clean(html)


def prose(text: str, images: Mapping[str, str] | None, folder: str) -> list[str]:
    return [markdown(text, images, folder)]
