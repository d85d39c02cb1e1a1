"""A doukaku problem: rows of one input and one answer, all of them published."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from judge.core.blob import Blob
from judge.core.encoding import read_text
from judge.core.errors import mistake
from judge.core.problem import Case, JudgingSpec, Localized, Problem
from judge.core.text.units import MIB, show_bytes
from judge.formats.imported import Imported, Notes
from judge.spec.parts import MAX_CASES

MAX_TEXT_BYTES = 64 * MIB
# Of lines, tags, calls or values. Each costs a reader far more than its few bytes.
MAX_PARTS = 500_000

_INPUT, _ANSWER = ("入力", "input", "src"), ("期待", "出力", "expected", "output")


class Row(NamedTuple):
    label: str
    src: str
    expected: str
    line: int


def case_columns(headings: Sequence[str]) -> tuple[int, int] | None:
    """The positions of the input and the answer, if the headings name both."""
    names = [heading.strip().lower() for heading in headings]
    src, answer = (
        next((n for n, name in enumerate(names) if name.startswith(words)), None)
        for words in (_INPUT, _ANSWER)
    )
    return None if src is None or answer is None else (src, answer)


def read_bounded(path: Path) -> str:
    if not path.is_file():
        raise mistake(path, "this is not a regular file", "name a file, or correct --format")
    if (size := path.stat().st_size) > MAX_TEXT_BYTES:
        cause = f"the file is {show_bytes(size)}; the limit is {show_bytes(MAX_TEXT_BYTES)}"
        raise mistake(path, cause, "import large cases as an oj folder")
    return read_text(path)


def check_parts(path: Path, count: int, noun: str) -> None:
    if count > MAX_PARTS:
        cause = f"there are more than {MAX_PARTS:,} {noun}"
        raise mistake(path, cause, "keep only the cases, or import them as an oj folder")


def check_case_count(path: Path, count: int) -> None:
    if not 0 < count <= MAX_CASES:
        remedy = f"give a problem from 1 to {MAX_CASES:,} cases"
        raise mistake(path, f"there are {count:,} cases", remedy)


def from_rows(path: Path, rows: Sequence[Row], notes: Notes, title: str = "") -> Imported:
    check_case_count(path, len(rows))
    labels = [row.label for row in rows]
    if not all(labels) or len(set(labels)) < len(rows):
        if any(labels):
            notes.append("case numbers repeat or are missing, so cases are named by position")
        labels = [str(n) for n in range(len(rows))]
    cases = tuple(_case(path, label, row) for label, row in zip(labels, rows, strict=True))
    is_one_line = not any("\n" in row.src + row.expected for row in rows)
    judging = JudgingSpec("lines" if is_one_line else "stdin")
    return Imported(Problem("", Localized(title), cases, judging))


def _case(path: Path, name: str, row: Row) -> Case:
    try:
        (name + row.src + row.expected).encode()
    except UnicodeError:
        cause = "this case has half of a surrogate pair, which is no character"
        raise mistake(path, cause, "correct its `\\u` escapes", row.line) from None
    # One final newline only ends the text, so a value's own needs another after it.
    expected = row.expected + "\n" * row.expected.endswith("\n")
    return Case(name, Blob.of_text(f"{row.src}\n"), Blob.of_text(expected), sample=True)
