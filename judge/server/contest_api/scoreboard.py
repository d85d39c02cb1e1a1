"""The Contest API's scoreboard rows and awards."""

import unicodedata

from judge.contest.scoreboard import Attempt, Cell, Row, standings
from judge.core.results import Verdict
from judge.server.contest_api.values import Json, as_id, label
from judge.server.contest_api.view import View


def _alphabetical(name: str) -> tuple[str, str, str]:
    """Letters first, then accents, then case, as the Unicode collation has it."""
    folded = unicodedata.normalize("NFKD", name.casefold())
    return "".join(c for c in folded if not unicodedata.combining(c)), folded, name.swapcase()


def _cell(view: View, slug: str, cell: Cell) -> Json:
    found: Json = {
        "problem_id": as_id(slug),
        "num_judged": cell.judged,
        "num_pending": cell.pending,
    }
    if view.is_scored:
        minute = int(cell.score_s // 60)
        return found | {"score": cell.score} | ({"time": minute} if cell.score else {})
    return found | {"solved": cell.solved} | ({"time": cell.minute} if cell.solved else {})


def _row(view: View, row: Row) -> Json:
    cells = [_cell(view, slug, row.cells.get(slug) or Cell()) for slug in view.problems]
    score: Json = (
        {"score": row.score}
        if view.is_scored
        else {"num_solved": row.solved, "total_time": row.penalty}
    )
    if minutes := [cell["time"] for cell in cells if "time" in cell]:
        score["time"] = max(minutes)
    return {"rank": row.rank, "team_id": row.contestant, "score": score, "problems": cells}


def rows(view: View) -> list[Json]:
    """A pass-fail contest ranks by time too, so that clients who work it out agree with us."""
    names = {str(who.id): _alphabetical(who.name) for who in view.teams}
    attempts = (
        Attempt(str(s.contestant), s.problem, s.verdict, s.contest_s, s.score or 0)
        for s in view.submissions
    )
    ranked = standings(
        names, attempts, "points" if view.is_scored else "icpc", view.penalty_minutes
    )
    ranked.sort(key=lambda row: (row.rank, names[row.contestant]))
    return [_row(view, row) for row in ranked]


def _first_to_solve(view: View, slug: str) -> list[str]:
    """Nobody, while an earlier submission may yet turn out right."""
    hopeful = [
        s
        for s in view.submissions
        if s.problem == slug and s.verdict in (Verdict.AC, Verdict.JE, None)
    ]
    first = min((s.contest_s for s in hopeful), default=0)
    return sorted(
        {str(s.contestant) for s in hopeful if s.contest_s == first and s.verdict == Verdict.AC}
    )


def awards(view: View, ranked: list[Json]) -> list[Json]:
    winners = [row["team_id"] for row in ranked if row["rank"] == 1 and "time" in row["score"]]
    return [
        {"id": "winner", "citation": "Winner", "team_ids": winners},
        *(
            {
                "id": f"first-to-solve-{as_id(slug)}",
                "citation": f"First to solve problem {label(ordinal)}",
                "team_ids": _first_to_solve(view, slug),
            }
            for ordinal, slug in enumerate(view.problems, 1)
        ),
    ]
