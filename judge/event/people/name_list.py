"""Reading a list of names as people paste it: from a spreadsheet, a CSV file, or a message."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice, pairwise

from judge.core.text.names import name_key

# Web pages and editors leave these behind, and whoever pastes them cannot see them.
_LITTER = re.compile("[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]")
# The likeliest to head the names comes first.
_HEADINGS = (
    *("team name", "チーム名", "team", "teams", "チーム", "nickname", "ニックネーム", "handle"),
    *("ハンドルネーム", "display name", "表示名", "name", "names", "full name", "名前", "お名前"),
    *("氏名", "contestant", "contestants", "participant", "participants", "参加者", "参加者名"),
)
# A row's number, a date, a time or a mail address.
_NOT_A_NAME = re.compile(r"[\d\W]*\d[\s.)．）]*|[^@\s]+@[^@\s.]+\.\S+")
_MARKER = re.compile(
    r"(?:[-*+]\s|[•・①-⑳]|[(（]\d{1,4}[)）]|\d{1,4}(?:[.):]\s|[．）：、]))\s*(?=\S)"
)
# `2.times` and `42 Tokyo` are names, unless the lines around them are numbered so too.
_NUMBER = re.compile(r"#?(\d{1,4})[.):\s]\s*(?=\S)")
_FENCE = re.compile(r"^```\w*$", re.MULTILINE)
_TITLE_LINES = 5
_QUOTES = ('""', "''", "“”", "‘’", "「」", "『』", "＂＂")


@dataclass(frozen=True)
class NameList:
    """Each name as it was written, by its line's number. One is empty if its cell was.

    `column` counts from 1, and is None if there was only one. `heading` was left out.
    """

    names: dict[int, str]
    column: int | None
    heading: str | None


def read_names(text: str, column: int | None = None) -> NameList:
    """With no `column`, it takes the one headed as names, or else the first that holds words."""
    text = re.sub("\r\n?|[\u2028\u2029]", "\n", _LITTER.sub("", text))
    text = _FENCE.sub("", text)
    separator, start = _table_heading(text) or (_separator(text), 1)
    rows = {line: cells for line, cells in _rows(text, separator) if any(cells) and line >= start}
    if not rows:
        return NameList({}, None, None)
    first, *others = rows.values()
    headed = _headed_column(first) if others else None
    if column:
        index = column - 1
    else:
        index = _first_with_words(list(rows.values())) if headed is None else headed
    cells = {line: row[index] if index < len(row) else "" for line, row in rows.items()}
    heading = None if headed is None else cells.pop(min(cells))
    names = map(_unquoted, _unnumbered(list(map(_unquoted, cells.values()))))
    has_columns = index > 0 or any(any(row[1:]) for row in rows.values())
    return NameList(
        dict(zip(cells, names, strict=True)), index + 1 if has_columns else None, heading
    )


def _table_heading(text: str) -> tuple[str, int] | None:
    """The separator and the line of a row of headings. Whatever is above it is a title."""
    for separator in "\t,;":
        for line, cells in islice(_rows(text, separator), _TITLE_LINES + 1):
            if sum(map(bool, cells)) > 1 and _headed_column(cells) is not None:
                return separator, line
    return None


def _separator(text: str) -> str:
    """A comma is part of a name, as in `Divide, conquer`, unless every line is a row of CSV."""
    if "\t" in text:
        return "\t"
    widths = [len(cells) for _, cells in _rows(text, ",") if any(cells)]
    has_bare_comma = re.search(r",\S", text)
    return "," if len(widths) > 1 and min(widths) > 1 and has_bare_comma else "\t"


def _rows(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    """Unlike the csv module, this takes a quote that is never closed as part of its one line."""
    cell = rf'(?:"((?:[^"]|"")*+)"|([^{separator}\n]*+))([{separator}\n])'
    line, start, cells = 1, 1, []
    for match in re.finditer(cell, f"{text}\n"):
        quoted, plain, end = match.groups()
        cells.append((plain if quoted is None else quoted.replace('""', '"')).strip())
        line += match[0].count("\n")
        if end == "\n":
            yield start, cells
            start, cells = line, []


def _headed_column(row: Sequence[str]) -> int | None:
    keys = [name_key(cell).rstrip(":") for cell in row]
    return next((keys.index(heading) for heading in _HEADINGS if heading in keys), None)


def _first_with_words(rows: Sequence[Sequence[str]]) -> int:
    counts = [0] * max(map(len, rows))
    for row in rows:
        for index, cell in enumerate(row):
            counts[index] += bool(cell) and not _NOT_A_NAME.fullmatch(cell[:100])
    return next((index for index, count in enumerate(counts) if 2 * count > max(counts)), 0)


def _unnumbered(cells: Sequence[str]) -> Iterator[str]:
    numbers = [int(match[1]) for match in map(_NUMBER.match, cells) if match]
    is_numbered = len(numbers) > max(1, len(cells) / 2) and all(
        0 < later - earlier < 10 for earlier, later in pairwise(numbers)
    )
    for cell in cells:
        marker = _MARKER.match(cell) or (_NUMBER.match(cell) if is_numbered else None)
        yield cell[marker.end() :] if marker else cell


def _unquoted(cell: str) -> str:
    cell = cell.rstrip(",、，").strip()
    inside = cell[1:-1]
    is_quoted = cell[:1] + cell[1:][-1:] in _QUOTES and cell[-1] not in inside
    return inside.strip() if is_quoted else cell
