"""Reading a table of cases that was pasted as text: a row a line, with no code around it."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from judge.core.errors import mistake
from judge.formats.imported import Notes, listed
from judge.formats.literals import LITERAL, literal_value
from judge.formats.rows import Row, case_columns

_END = re.compile(r"^__(?:END|DATA)__[ \t]*\n", re.MULTILINE)
_TABLE_SUFFIXES = (".tsv", ".txt")
_ARROW = re.compile(r" (?:->|=>|→|⇒)(?: |$)")
_GAP = re.compile(r" {2,}")
_NUMBER = re.compile(r"#?\d{1,9}")
_QUOTED = re.compile(LITERAL)
_SHEET_CELL = re.compile(r'"(?:[^"]++|"")*+"')
_REMARK = re.compile(r" #.*")
_HEADINGS = {"#", "no", "no.", "number", "番号", "入力", "input", "src"}
_HEADINGS |= {"期待", "期待値", "出力", "expected", "output"}
_FORM = "write a number, an input and an answer, with a tab between them"
_HEAD_IT = "put a row of headings above it, such as `#`, `input` and `expected`"

_Lines = Sequence[tuple[int, str]]


class _Cells(NamedTuple):
    line: int
    cells: list[str]


def pasted_rows(path: Path, text: str, notes: Notes) -> list[Row]:
    """The table after `__END__`, or the one that is all of a text file."""
    end = _END.search(text)
    if not end and path.suffix.lower() not in _TABLE_SUFFIXES:
        return []
    start = end.end() if end else 0
    numbered = enumerate(text[start:].split("\n"), text.count("\n", 0, start) + 1)
    lines = [(number, line) for number, line in numbered if line.strip()]
    if not lines:
        return []
    if any("\t" in line for _, line in lines):
        return _in_columns(path, _unquoted(path, _at_tabs(lines), notes), notes)
    if any(_ARROW.search(line) for _, line in lines):
        return _at_arrows(path, lines, notes)
    return _in_columns(path, _at_spaces(path, lines), notes)


def _at_tabs(lines: _Lines) -> list[_Cells]:
    table = [_Cells(number, line.split("\t")) for number, line in lines]
    # A browser may copy a space before each tab. After a row's number, it cannot be data.
    if all(re.fullmatch(r"\S+ ", cells[0]) for _, cells in table) and _is_numbered(table[1:]):
        return [_Cells(number, line.replace(" \t", "\t").split("\t")) for number, line in lines]
    return table


def _unquoted(path: Path, table: list[_Cells], notes: Notes) -> list[_Cells]:
    """A spreadsheet puts a cell in quotes, and doubles those inside. A pasted table does not."""
    marked = [cell for _, cells in table for cell in cells if '"' in cell]
    if path.suffix.lower() != ".tsv" or not marked or not all(map(_SHEET_CELL.fullmatch, marked)):
        return table
    notes.append("the quotes around cells were read as a spreadsheet's, and left out")
    return [
        _Cells(line, [cell[1:-1].replace('""', '"') if '"' in cell else cell for cell in cells])
        for line, cells in table
    ]


def _at_spaces(path: Path, lines: _Lines) -> list[_Cells]:
    """Tabs that an editor made into spaces. A value may hold one too, so every row must agree."""
    for split in (_GAP.split, str.split):
        table = [_Cells(number, split(line.strip())) for number, line in lines]
        body = table[1:] if _is_heading(table[0].cells) else table
        if _is_numbered(body) and all(len(cells) == 3 for _, cells in body):
            return table
    odd = next((row for row in body if len(row.cells) != 3), table[0])
    raise mistake(path, "this row does not have three cells", _FORM, odd.line)


def _is_heading(cells: list[str]) -> bool:
    return sum(cell.strip().lower() in _HEADINGS for cell in cells) > 1 and bool(
        case_columns(cells)
    )


def _is_numbered(table: Sequence[_Cells]) -> bool:
    return bool(table) and all(_NUMBER.fullmatch(cells[0].strip()) for _, cells in table)


def _in_columns(path: Path, table: list[_Cells], notes: Notes) -> list[Row]:
    heading = next((n for n, row in enumerate(table) if _is_heading(row.cells)), None)
    # Above the headings there may be a title, but no case.
    if heading is not None and all(sum(map(bool, cells)) == 1 for _, cells in table[:heading]):
        columns, table = case_columns(table[heading].cells), table[heading + 1 :]
    else:
        columns = _unheaded_columns(path, table, notes)
    assert columns is not None
    src, answer = columns
    rows, others = [], set[int]()
    for line, cells in table:
        if len(cells) <= max(columns):
            remedy = "put a tab before each cell, even an empty one"
            raise mistake(path, "this row lacks its input or its answer", remedy, line)
        label = cells[0].strip().removeprefix("#") if min(columns) else ""
        if min(columns) and not (cells[src] or cells[answer] or _NUMBER.fullmatch(label)):
            notes.append(f"not imported: a row with no number, input or answer (line {line})")
            continue
        rows.append(Row(label, cells[src], cells[answer], line))
        others.update(n for n, cell in enumerate(cells) if cell.strip())
    if unused := sorted(others - {0, src, answer}):
        notes.append(
            f"not imported: column {listed([str(n + 1) for n in unused])}; "
            f"column {src + 1} was read as the input, and {answer + 1} as the answer"
        )
    return rows


def _unheaded_columns(path: Path, table: list[_Cells], notes: Notes) -> tuple[int, int]:
    widest = max(table, key=lambda row: len(row.cells))
    if len(widest.cells) == 2:
        firsts = [cells[0] for _, cells in table]
        if any(firsts == [str(n + start) for n in range(len(table))] for start in (0, 1)):
            cause = "the first of these two columns may be the inputs, or only number the rows"
            raise mistake(path, cause, _HEAD_IT, table[0].line)
        return 0, 1
    if not _is_numbered([row for row in table if len(row.cells) > 2]):
        if len(widest.cells) > 3:
            cause = "nothing says which of these columns are the input and the answer"
            raise mistake(path, cause, _HEAD_IT, widest.line)
        notes.append("the first column was read as the cases' names, as there are three")
    return 1, 2


def _at_arrows(path: Path, lines: _Lines, notes: Notes) -> list[Row]:
    """`input -> answer`. Where every input is in quotes, a row is code, and may end in a remark."""
    table = [_Cells(number, _ARROW.split(line)) for number, line in lines]
    if odd := next((row for row in table if len(row.cells) != 2), None):
        remedy = "write `input -> answer`, or put a tab between the two"
        raise mistake(path, "this row does not have one arrow", remedy, odd.line)
    if not all(_QUOTED.fullmatch(cells[0].strip()) for _, cells in table):
        return [Row("", src, answer.rstrip(" "), line) for line, (src, answer) in table]
    rows, remarked = [], []
    for line, (src, rest) in table:
        quoted = _QUOTED.match(rest := rest.strip())
        answer = _REMARK.sub("", rest).strip()
        if quoted and not _REMARK.sub("", rest[quoted.end() :]).strip(" ,"):
            answer = literal_value(path, quoted[0], line)
        elif answer != rest:
            remarked.append(str(line))
        rows.append(Row("", literal_value(path, src.strip(), line), answer, line))
    if remarked:
        notes.append(f"not imported: the remarks after ` #` (line {listed(remarked)})")
    return rows
