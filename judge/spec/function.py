"""Telling which of a source's functions answers a case, from its text alone."""

import re
from collections.abc import Iterator

from judge.core.program import Source
from judge.core.text.units import MIB
from judge.spec.start import LINE_BYTES

_USUAL_NAMES = ("solve", "calc", "resolve")
# Nobody writes more by hand, and searching takes the judge's own time.
_SEARCHED_BYTES = MIB
_WORD = re.compile(rb"[A-Za-z_]\w*")
_WRAP = re.compile(rb"(?<=[(,])\s++")
_COMMENT = re.compile(rb"^[ \t]*+(?:#(?![a-z])|//|-- ).*", re.MULTILINE)
# The line that defines `test`; a row of its table has quotes.
_TEST = re.compile(rb"""^[^"']*\btest\b[^"']*$""")
_ANY_TEST = re.compile(
    rb"(?i:(?<![a-z])(?:test|assert|expect|actual|check))|Test|\b(?:describe|it)\b[ (]+[\"']"
)
_NO_SOLUTION = re.compile(r"(?i:^(?:run_?)?test|tests?$|^main$|^initialize$)")


def candidates(source: Source) -> list[str]:
    """The functions that may be meant. The choice is plain if there is just one."""
    if not (source.language and source.language.defines):
        return []
    lines, pattern = _lines(source), re.compile(source.language.defines.encode())
    found = (match for line in lines for match in pattern.finditer(line))
    names = (match[match.lastindex or 0].decode(errors="replace") for match in found)
    defined = [name for name in dict.fromkeys(names) if not _NO_SOLUTION.search(name)]

    def used_under(head: re.Pattern[bytes]) -> list[str]:
        blocks = (line for line in _blocks(lines, head) if not pattern.search(line))
        words = {word.decode() for line in blocks for word in _WORD.findall(line)}
        return [name for name in defined if name in words]

    # `solve` may be a mere step of the function that `test` calls.
    tested = used_under(_TEST)
    if len(tested) == 1:
        return tested
    return _usual(tested) or _usual(defined) or tested or used_under(_ANY_TEST)


def plain_function(source: Source) -> str:
    """Its one candidate, or nothing."""
    return names[0] if len(names := candidates(source)) == 1 else ""


def requested_function(source: Source) -> str:
    """The one that its `judge: function` comment means.

    A word after the comment is a mere remark if the code never uses it.
    """
    code = (line for line in _code(source).split(b"\n") if b"judge:" not in line.lower())
    words = {word.decode() for line in code for word in _WORD.findall(line)}
    for name in (source.function_name, "solve"):
        if name in words:
            return name
    return source.function_name or plain_function(source) or "solve"


def may_read_input(source: Source) -> bool:
    """Whether it has code to read standard input, which a run may never have reached."""
    code = _code(source)
    if not source.language or len(code) >= _SEARCHED_BYTES:
        return True
    return bool(re.search(source.language.reads_input.encode(), code))


def _usual(names: list[str]) -> list[str]:
    return [name for name in _USUAL_NAMES if name in names][:1]


def _code(source: Source) -> bytes:
    """Its files in the entry's language, without the lines that are comments."""
    suffixes = source.language.suffixes if source.language else ()
    files = [file for file in source.files if file.path == source.entry]
    files += [f for f in source.files if f.path != source.entry and f.path.endswith(suffixes)]
    text = b"\n".join(file.data for file in files)[:_SEARCHED_BYTES]
    return _COMMENT.sub(lambda comment: b" " * len(comment[0]), text)


def _lines(source: Source) -> list[bytes]:
    """Its code twice: with each list of parameters on one line, and as written."""
    texts = (_WRAP.sub(b"", code := _code(source)), code)
    return [line[:LINE_BYTES] for text in texts for line in text.split(b"\n") if line.strip()]


def _blocks(lines: list[bytes], head: re.Pattern[bytes]) -> Iterator[bytes]:
    """Each line that has `head`, and those that are indented under it."""
    depth: int | None = None
    for line in lines:
        indent = len(line) - len(line.lstrip())
        if depth is not None and indent <= depth and not line.lstrip().startswith(b"{"):
            depth = None
        if depth is None and head.search(line):
            depth = indent
        if depth is not None:
            yield line
