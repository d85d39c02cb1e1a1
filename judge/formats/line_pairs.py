"""Reading NAME.in and NAME.out, as a case a line or as one case."""

from pathlib import Path

from judge.core.blob import Blob
from judge.core.errors import mistake
from judge.core.problem import Case, Localized, Problem
from judge.formats.imported import Imported, Notes
from judge.formats.rows import Row, check_case_count, check_parts, from_rows, read_bounded
from judge.spec.parts import MAX_CASE_BYTES, within

ANSWER_SUFFIXES = (".out", ".ans")


def read_lines(path: Path, notes: Notes) -> Imported:
    other = _answers_of(path)
    inputs, answers = _lines(path), _lines(other)
    if len(inputs) != len(answers):
        cause = (
            f"this has {len(inputs):,} lines and {other.name} has {len(answers):,}, "
            "so they are not a case a line (a blank line counts)"
        )
        remedy = "even them out, or pass `--format one-case` if they are a single case"
        raise mistake(path, cause, remedy, min(len(inputs), len(answers)) + 1)
    check_case_count(path, len(inputs))
    if not (inputs[-1] + answers[-1]).strip():
        notes.append(f"both files end with a blank line, which is a case (line {len(inputs):,})")
    pairs = enumerate(zip(inputs, answers, strict=True), 1)
    return from_rows(path, [Row("", src, answer, line) for line, (src, answer) in pairs], notes)


def read_one_case(path: Path) -> Imported:
    answer = Blob.of_file(within(_answers_of(path), MAX_CASE_BYTES))
    case = Case(
        "0", Blob.of_file(within(path, MAX_CASE_BYTES), final_newline=True), answer, sample=True
    )
    return Imported(Problem("", Localized(), (case,)))


def _answers_of(path: Path) -> Path:
    if path.suffix.lower() != ".in" or not path.is_file():
        raise mistake(path, "this is not the input of a pair", "name the pair's .in file")
    choices = [path.with_suffix(s) for suffix in ANSWER_SUFFIXES for s in (suffix, suffix.upper())]
    if found := next(filter(Path.is_file, choices), None):
        return found
    raise mistake(choices[0], "this file is missing", f"put the answers to {path.name} there")


def _lines(path: Path) -> list[str]:
    text = read_bounded(path)
    if "\r" in text and "\n" not in text:
        raise mistake(path, "its lines end with a bare CR", "save it with LF or CRLF", 1)
    check_parts(path, text.count("\n"), "lines")
    return text.removesuffix("\n").split("\n") if text else []
