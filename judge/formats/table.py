"""Reading `test("input", "answer")` calls out of source code in any language."""

import re
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from judge.core.errors import mistake
from judge.formats.imported import Notes, listed
from judge.formats.literals import LITERAL, literal_value
from judge.formats.pasted import pasted_rows
from judge.formats.rows import MAX_PARTS, Row, check_parts

# A row's number is in a comment of C, Haskell or ML, or is the first argument.
_START = re.compile(
    r"(?:(?:/\*|\{-|\(\*)[ \t]*+#?(?P<label>\d[^*}\n]{0,80})(?:\*/|-\}|\*\))[ \t]*+(?:\w++\.)?"
    r"|(?<![\w.]))(?P<name>[Tt]est)"
    r"(?:[ \t]*+(?P<bracket>\()\s*+|[ \t]++(?=[\d\"']))"
    r"(?:(?P<number>\d{1,9})(?:\s*+,\s*+|[ \t]++)(?=[\"']))?"
)
_ARGUMENTS = re.compile(rf"({LITERAL})\s*+(?:,\s*+({LITERAL})\s*+)?,?\s*+\)")
# As Haskell, ML and Lisp write a call, and as Ruby may.
_BARE_ARGUMENTS = re.compile(rf"({LITERAL})(?:[ \t]*+,\s*+|[ \t]++)({LITERAL})(?![ \t,]*+[\"'+])")
_PAIR = re.compile(
    rf"[\s,\[]*[\[({{]\s*+({LITERAL})\s*+,\s*+({LITERAL})\s*+[\])}}][\s,;\])}}]*+(?:(?:#|//|--).*)?"
)
_PAIR_START = re.compile(r"[\s,]*+[\[({]\s*+[\"'“]")
_COMMENT = re.compile(r"\s*(?:#|//|--|;|%)")
_NUMBERED = re.compile(r"\s*/\*\s*#?\d+(?::[^*]*)?\*/")
_FORM = 'write it as test("input", "answer"), with straight quotes'


def has_calls(text: str) -> bool:
    starts = islice(_START.finditer(text), MAX_PARTS)
    return any(arguments and arguments[2] for arguments in map(_arguments, starts))


def _arguments(start: re.Match[str]) -> re.Match[str] | None:
    return (_ARGUMENTS if start["bracket"] else _BARE_ARGUMENTS).match(start.string, start.end())


def table_rows(path: Path, text: str, notes: Notes) -> list[Row]:
    check_parts(path, text.count("\n"), "lines")
    check_parts(path, sum(1 for _ in islice(_START.finditer(text), MAX_PARTS + 1)), "calls")
    lines = text.split("\n")
    comments = {n for n, line in enumerate(lines, 1) if _COMMENT.match(line)}
    live, commented, seen = list[Row](), list[Row](), set[int]()
    skipped: dict[str, list[int]] = {}
    doubtful, shapes = dict[tuple[str, bool], list[int]](), set[tuple[str, bool]]()
    for line, start, arguments in _calls(text):
        seen.add(line)
        is_comment = line in comments
        rest = text[start.end() : start.end() + 200].partition("\n")[0]
        if arguments and arguments[2]:
            row = _row(path, (start["label"] or start["number"] or "").strip(), arguments, line)
            (commented if is_comment else live).append(row)
            shapes.add(_shape(start))
        elif not (start["label"] or (start["bracket"] and start["name"] == "test")) or (
            start["number"] and not start["label"]
        ):
            # Prose, a shell's `test` or a unit test's title, unless there are rows like it.
            doubtful.setdefault(_shape(start), []).append(line)
        elif arguments:
            skipped.setdefault("have an input but no answer", []).append(line)
        elif not is_comment and (start["label"] or rest.startswith(tuple("\"'“”‘"))):
            raise mistake(path, "this call does not hold two quoted strings", _FORM, line)
        elif '"' in rest.partition(")")[0]:
            skipped.setdefault("do not hold two quoted strings", []).append(line)
    if odd := [line for shape in shapes for line in doubtful.get(shape, ())]:
        reason = "do not hold two quoted strings"
        skipped[reason] = sorted([*skipped.get(reason, ()), *odd])
    skipped["have a number but no call"] = [
        n for n, line in enumerate(lines, 1) if n not in seen and _NUMBERED.match(line)
    ]
    if live:  # Otherwise the whole table was pasted as a comment.
        skipped["are commented out"] = [row.line for row in commented]
    rows = live or commented or pasted_rows(path, text, notes) or _listed_rows(path, lines, notes)
    reasons = [
        f"rows that {why} (line {listed([*map(str, numbers)])})"
        for why, numbers in skipped.items()
        if numbers
    ]
    if reasons and not rows:
        raise mistake(path, f"there are only {reasons[0]}", _FORM, min(seen, default=None))
    notes += [f"not imported: {reason}" for reason in reasons]
    return rows


def _shape(start: re.Match[str]) -> tuple[str, bool]:
    return start["name"], bool(start["bracket"])


def _calls(text: str) -> Iterator[tuple[int, re.Match[str], re.Match[str] | None]]:
    """The search goes on after a call's strings, which may themselves look like calls."""
    at, counted, line = 0, 0, 1
    while start := _START.search(text, at):
        line += text.count("\n", counted, start.start())
        arguments = _arguments(start)
        yield line, start, arguments
        at, counted = (arguments or start).end(), start.start()


def _listed_rows(path: Path, lines: list[str], notes: Notes) -> list[Row]:
    """A list of `["input", "answer"],` lines. Only its shape says that it holds cases."""
    lists: list[list[tuple[int, re.Match[str]]]] = [[]]
    for number, line in enumerate(lines, 1):
        if pair := _PAIR.fullmatch(line):
            lists[-1].append((number, pair))
        elif lists[-1] and line.strip() and not _COMMENT.match(line):
            if _PAIR_START.match(line):
                raise mistake(path, "this row does not hold two quoted strings", _FORM, number)
            lists.append([])
    if not (lists := [pairs for pairs in lists if len(pairs) > 1]):
        return []
    pairs, *others = lists
    if others:
        cause = f"this list of pairs could be the cases, and so could that on line {pairs[0][0]}"
        raise mistake(path, cause, "copy the cases to a file of their own", others[0][0][0])
    notes.append(f"lines {pairs[0][0]} to {pairs[-1][0]} were read as pairs of input and answer")
    return [_row(path, "", pair, number) for number, pair in pairs]


def _row(path: Path, label: str, strings: re.Match[str], line: int) -> Row:
    src, answer = (literal_value(path, literal, line) for literal in strings.groups())
    return Row(label, src, answer, line)
