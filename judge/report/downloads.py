"""The site's files that are not pages: cases to take away, and the standings."""

import csv
import io

from judge.contest.rows import Cell
from judge.core.text.tables import Pair
from judge.core.text.units import MIB
from judge.report.model import ProblemReport, Site

MAX_OFFERED_BYTES = MIB


def offered_cases(report: ProblemReport) -> list[Pair]:
    shown = (case for n, case in enumerate(report.problem.cases) if n not in report.withheld)
    return [
        case.as_pair()
        for case in shown
        if case.input.size + case.expected.size <= MAX_OFFERED_BYTES
    ]


def _cell(text: str) -> str:
    """A spreadsheet runs text that starts like a formula, and rewrites text like `007` or `1-2`."""
    return text if text[:1].isalpha() else f"'{text}"


def _outcome(cell: Cell | None, is_warmup: bool) -> str:
    """The verdict that the cell stands on, or a right one that does not count."""
    if cell is None:
        return ""
    shown = cell.best or cell.unranked
    if cell.solved_late:
        return "AC (late)"
    if cell.self_reported:
        text = "AC (self-reported)"
    elif shown:
        is_late = shown is cell.unranked and not shown.self_reported
        text = f"{shown.verdict}{' (late)' * is_late}{' (self-reported)' * shown.self_reported}"
    else:
        return "pending" if cell.pending else ""
    return text + " (warm-up)" * is_warmup


def standings_csv(site: Site) -> bytes:
    file = io.StringIO()
    writer = csv.writer(file, quoting=csv.QUOTE_NONNUMERIC)
    extra = {"casual": [], "icpc": ["penalty"], "points": ["score"]}[site.scoring]
    slugs = (_cell(report.problem.slug) for report in site.problems)
    writer.writerow(["rank", "name", "solved", *extra, *slugs])
    for row in site.standings:
        totals = {"penalty": row.penalty, "score": round(float(row.score), 2)}
        cells = (_outcome(row.cells.get(p.problem.slug), p.is_warmup) for p in site.problems)
        writer.writerow([row.rank, _cell(row.name), row.solved, *map(totals.get, extra), *cells])
    return file.getvalue().encode("utf-8-sig")  # Without a BOM, Excel garbles Japanese.
