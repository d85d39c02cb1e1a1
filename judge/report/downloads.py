"""The site's files that are not pages: cases to take away, and the standings."""

import csv
import io

from judge.core.text.tables import Pair
from judge.core.text.units import MIB
from judge.report import analysis
from judge.report.model import ProblemReport, Site, SubmissionReport

MAX_OFFERED_BYTES = MIB


def offered_cases(sheet: ProblemReport) -> list[Pair]:
    shown = (case for n, case in enumerate(sheet.problem.cases) if n not in sheet.withheld)
    return [
        case.as_pair()
        for case in shown
        if case.input.size + case.expected.size <= MAX_OFFERED_BYTES
    ]


def _cell(text: str) -> str:
    """A spreadsheet runs text that starts like a formula, and rewrites text like `007` or `1-2`."""
    return text if text[:1].isalpha() else f"'{text}"


def _outcome(entries: list[SubmissionReport]) -> str:
    if not entries:
        return ""
    grade = max(entries, key=lambda entry: entry.grade.passed).grade
    return grade.verdict + " (late)" * grade.late + " (self-reported)" * grade.self_reported


def standings_csv(site: Site) -> bytes:
    file = io.StringIO()
    writer = csv.writer(file, quoting=csv.QUOTE_NONNUMERIC)
    extra = {"casual": [], "icpc": ["penalty"], "points": ["score"]}[site.rules.scoring]
    writer.writerow(
        ["rank", "name", "solved", *extra, *(_cell(s.problem.slug) for s in site.sheets)]
    )
    for row, cells in analysis.overview(site):
        totals = [row.solved, *(getattr(row, name) for name in extra)]
        writer.writerow([row.rank, _cell(row.contestant), *totals, *map(_outcome, cells)])
    return file.getvalue().encode("utf-8-sig")  # Without a BOM, Excel garbles Japanese.
