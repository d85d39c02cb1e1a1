"""Telling which of a source's functions answers a case, from its text alone."""

import re
from collections.abc import Callable, Collection, Iterator

from judge.core.program import Source
from judge.core.text.units import KIB
from judge.spec.start import LINE_BYTES

_USUAL_NAMES = ("solve", "calc", "resolve")
# Nobody writes more by hand, and searching takes the judge's own time.
_SEARCHED_BYTES = 256 * KIB
_WORD = re.compile(rb"[A-Za-z_]\w*")
_WRAP = re.compile(rb"(?<=[(,])\s++")
# A whole line, or the end of one where the mark can be nothing else.
_COMMENT = re.compile(rb"(?:^[ \t]*+(?:#(?![a-z])|//|-- )| # |(?<=[;{}]) ++//).*", re.MULTILINE)
# The line that defines `test`; a row of its table has quotes.
_TEST = re.compile(rb"""^[\w\s*&:<>]*?\btest *+(?:[(=:]|\b\w|$)[^"']*+$""")
_ANY_TEST = re.compile(
    rb"(?i:(?<![a-z])(?:test|assert|expect|actual|check))|Test|\b(?:describe|it)\b[ (]+[\"']"
)
_NO_SOLUTION = re.compile(r"(?i:^(?:run_?)?test|_tests?$|^main$|^initialize$)|Tests?$")


def candidates(source: Source) -> list[str]:
    """The functions that may be meant. The choice is plain if there is just one."""
    lines = _lines(source)
    if not (defined := _defined(source, lines)):
        return []
    heads = set(defined.values())

    def used_under(is_head: Callable[[bytes], object]) -> list[str]:
        blocks = (line for line in _blocks(lines, is_head) if line not in heads)
        words = {word.decode() for line in blocks for word in _WORD.findall(line)}
        return [name for name in defined if name in words]

    tested = used_under(_TEST.search)
    if not (usual := _usual(tested) or _usual(defined)):
        return tested or used_under(_ANY_TEST.search)
    # `solve` may be a mere step of the function that `test` calls.
    is_a_step = len(tested) == 1 and usual[0] in used_under(defined[tested[0]].__eq__)
    return tested if is_a_step else usual


def _defined(source: Source, lines: list[bytes]) -> dict[str, bytes]:
    """Each function that takes one text, with its first line."""
    if not (source.language and source.language.defines):
        return {}
    pattern = re.compile(source.language.defines.encode())
    found = (match for line in lines for match in pattern.finditer(line))
    named = {match[match.lastindex or 0].decode(errors="replace"): match.string for match in found}
    return {name: line for name, line in named.items() if not _NO_SOLUTION.search(name)}


def plain_function(source: Source) -> str:
    """Its one candidate, or nothing."""
    return names[0] if len(names := candidates(source)) == 1 else ""


def requested_function(source: Source) -> str:
    """The one that its `judge: function` comment means.

    Beside a `solve`, a word after the comment is a mere remark unless it names a function.
    """
    name, lines = source.function_name, _lines(source)
    code = b"\n".join(line for line in lines if b"judge:" not in line.lower())
    if not re.search(rb"\bsolve\b", code):
        return name or plain_function(source) or "solve"
    is_used = name and re.search(rb"\b%s *\(|\bimport\b.*\b%s\b" % ((name.encode(),) * 2), code)
    return name if is_used or name in _defined(source, lines) else "solve"


def may_read_input(source: Source) -> bool:
    """Whether it has code to read standard input, which a run may never have reached."""
    code = _code(source)
    if not source.language or len(code) >= _SEARCHED_BYTES:
        return True
    return bool(re.search(source.language.reads_input.encode(), code))


def _usual(names: Collection[str]) -> list[str]:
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


def _blocks(lines: list[bytes], is_head: Callable[[bytes], object]) -> Iterator[bytes]:
    """Each line that `is_head`, and those that are indented under it."""
    depth: int | None = None
    for line in lines:
        indent = len(line) - len(line.lstrip())
        if depth is not None and indent <= depth and not line.lstrip().startswith(b"{"):
            depth = None
        if depth is None and is_head(line):
            depth = indent
        if depth is not None:
            yield line
