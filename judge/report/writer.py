"""The organiser's report."""

from collections.abc import Sequence
from pathlib import Path

import jinja2

from judge.core.excerpt import mark_difference
from judge.core.files import write_atomically
from judge.core.problem import Localized, Problem
from judge.core.results import Grade, Verdict
from judge.core.units import show_bytes, show_seconds
from judge.report.results_file import write_results


def _ratio(grade: Grade, reference: Grade, measure: str) -> str:
    """Only right programs did the same work, so only they are compared."""
    own, theirs = getattr(grade.usage, measure), getattr(reference.usage, measure)
    comparable = own and theirs and grade.verdict == reference.verdict == Verdict.AC
    return f"{own / theirs:.2f}×" if comparable else "–"


def write_report(
    folder: Path,
    title: Localized,
    problems: Sequence[Problem],
    grades: Sequence[Grade],
    sandbox: str,
) -> Path:
    write_results(folder / "results.json", sandbox, grades)
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("judge.report"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
    )
    environment.filters.update(seconds=show_seconds, bytes=show_bytes)
    environment.globals.update(ratio=_ratio, mark_difference=mark_difference)
    template = environment.get_template("report.html")
    page = template.generate(title=title, problems=problems, grades=grades, sandbox=sandbox)
    write_atomically(folder / "index.html", (piece.encode() for piece in page))
    return folder / "index.html"
