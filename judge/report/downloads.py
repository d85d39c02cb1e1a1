"""The site's files that are not pages: cases to take away, and the standings."""

import csv
import io

from judge.core.tables import Pair
from judge.core.units import MIB
from judge.report import analysis
from judge.report.model import Sheet, Site

MAX_OFFERED_BYTES = MIB


def offered_cases(sheet: Sheet) -> list[Pair]:
    shown = (case for n, case in enumerate(sheet.problem.cases) if n not in sheet.withheld)
    return [
        case.as_pair()
        for case in shown
        if case.input.size + case.expected.size <= MAX_OFFERED_BYTES
    ]


def _cell(text: str) -> str:
    """A spreadsheet runs text that starts like a formula, and rewrites text like `007` or `1-2`."""
    return text if text[:1].isalpha() else f"'{text}"


def standings_csv(site: Site) -> bytes:
    file = io.StringIO()
    writer = csv.writer(file, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(["rank", "name", "solved", *(_cell(s.problem.slug) for s in site.sheets)])
    for row, cells in analysis.overview(site):
        best = (max(entries, key=lambda e: e.grade.passed, default=None) for entries in cells)
        verdicts = [entry.grade.verdict if entry else "" for entry in best]
        writer.writerow([row.rank, _cell(row.contestant), row.solved, *verdicts])
    return file.getvalue().encode("utf-8-sig")  # Without a BOM, Excel garbles Japanese.
