"""Telling which of a source's functions answers a case, from its text alone."""

import re
from collections.abc import Callable, Collection, Iterator

from judge.core.program import Source
from judge.core.text.units import KIB

USUAL_NAMES = ("solve", "calc", "resolve")
# Nobody writes more by hand, and searching takes the judge's own time.
_SEARCHED_BYTES = 256 * KIB
_LINE_LENGTH = 200
_WORD = re.compile(r"\w+")
_WRAP = re.compile(r"(?<=[(,])\s++")
# A whole line, or the end of one where the mark can be nothing else.
_COMMENT = re.compile(r"(?:^[ \t]*+(?:#(?![a-z])|//|-- )| # |(?<=[;{}]) ++//).*", re.MULTILINE)
# The line that defines `test`; a row of its table has quotes.
_TEST = re.compile(r"""^[\w\s*&:<>]*?\btest *+(?:[(=:]|\b\w|$)[^"']*+$""")
_ANY_TEST = re.compile(
    r"(?i:(?<![a-z])(?:test|assert|expect|actual|check))|Test|\b(?:describe|it)\b[ (]+[\"']"
)
_MAIN = re.compile(r"\bmain *\(|^main\b|__main__|\$0|\$PROGRAM_NAME|require\.main", re.MULTILINE)
_NO_SOLUTION = re.compile(r"(?i:^(?:run_?)?test|_tests?$|^main$|^initialize$)|Tests?$")


def candidates(source: Source) -> list[str]:
    """The functions that may be meant. The choice is plain if there is just one."""
    lines = _lines(source)
    if not (defined := _defined(source, lines)):
        return []
    heads = set(defined.values())

    def used_under(is_head: Callable[[str], object]) -> list[str]:
        blocks = (line for line in _blocks(lines, is_head) if line not in heads)
        words = {word for line in blocks for word in _WORD.findall(line)}
        return [name for name in defined if name in words]

    tested = used_under(_TEST.search)
    if not (usual := _usual(tested) or _usual(defined)):
        if tested := tested or used_under(_ANY_TEST.search):
            return tested
        # Any contest program has helpers, and a trial run of each would only delay its verdict.
        if may_read_input(source):
            return []
        return _outermost(defined, lines)
    # `solve` may be a mere step of the function that `test` calls.
    is_a_step = len(tested) == 1 and usual[0] in used_under(defined[tested[0]].__eq__)
    return tested if is_a_step else usual


def _outermost(defined: dict[str, str], lines: list[str]) -> list[str]:
    """Those that no other of them calls."""
    owners, owner, steps = {head: name for name, head in defined.items()}, "", set[str]()
    for line in _blocks(lines, owners.__contains__):
        owner = owners.get(line, owner)
        steps.update(word for word in _WORD.findall(line) if word != owner)
    return [name for name in defined if name not in steps]


def _defined(source: Source, lines: list[str]) -> dict[str, str]:
    """Each function that takes one text, with its first line."""
    if not (source.language and source.language.defines):
        return {}
    pattern = re.compile(source.language.defines)
    found = (match for line in lines for match in pattern.finditer(line))
    named = {match[match.lastindex or 0]: match.string for match in found}
    return {name: line for name, line in named.items() if not _NO_SOLUTION.search(name)}


def plain_function(source: Source) -> str:
    """Its one candidate, or nothing."""
    return names[0] if len(names := candidates(source)) == 1 else ""


def requested_function(source: Source) -> str:
    """The one that its `judge: function` comment means.

    Beside a `solve`, a word after the comment is a mere remark unless it names a function.
    """
    name, lines = source.function_name, _lines(source)
    code = "\n".join(line for line in lines if "judge:" not in line.lower())
    words = set(_WORD.findall(code))
    if "solve" not in words:
        return name if name in words else plain_function(source) or name or "solve"
    is_used = name in words and re.search(rf"\b{name} *\(|\bimport\b.*\b{name}\b", code)
    return name if is_used or name in _defined(source, lines) else "solve"


def has_own_main(source: Source) -> bool:
    """Whether it has code that runs only when the file is started as written."""
    return bool(_MAIN.search(_code(source)))


def may_read_input(source: Source) -> bool:
    """Whether it has code to read standard input, which a run may never have reached."""
    if not source.language or len(_text(source)) >= _SEARCHED_BYTES:
        return True
    return bool(re.search(source.language.reads_input, _code(source)))


def _usual(names: Collection[str]) -> list[str]:
    return [name for name in USUAL_NAMES if name in names][:1]


def _text(source: Source) -> bytes:
    """The start of its files in the entry's language."""
    suffixes = source.language.suffixes if source.language else ()
    files = [file for file in source.files if file.path == source.entry]
    files += [f for f in source.files if f.path != source.entry and f.path.endswith(suffixes)]
    return b"\n".join(file.data for file in files)[:_SEARCHED_BYTES]


def _code(source: Source) -> str:
    return _COMMENT.sub("", _text(source).decode(errors="replace"))


def _lines(source: Source) -> list[str]:
    """Its code twice: with each list of parameters on one line, and as written."""
    texts = (_WRAP.sub("", code := _code(source)), code)
    return [line[:_LINE_LENGTH] for text in texts for line in text.split("\n") if line.strip()]


def _blocks(lines: list[str], is_head: Callable[[str], object]) -> Iterator[str]:
    """Each line that `is_head`, and those that are indented under it."""
    depth: int | None = None
    for line in lines:
        indent = len(line) - len(line.lstrip())
        if depth is not None and indent <= depth and not line.lstrip().startswith("{"):
            depth = None
        if depth is None and is_head(line):
            depth = indent
        if depth is not None:
            yield line
