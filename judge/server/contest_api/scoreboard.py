"""The scoreboard's rows and awards, in the Contest API's words."""

import json
from weakref import WeakKeyDictionary

from judge.contest.rows import Cell, Row
from judge.core.text.names import label
from judge.server.contest_api.values import Json, as_id
from judge.server.contest_api.view import View

# A row is the same object until it changes, and a large board has few that do.
_TEXTS: WeakKeyDictionary[Row, str] = WeakKeyDictionary()
_UNTRIED = Cell()


def _cell(view: View, slug: str, cell: Cell) -> Json:
    found: Json = {
        "problem_id": as_id(slug),
        "num_judged": cell.judged + cell.skipped,  # A skipped one is sent as CE.
        "num_pending": cell.pending,
    }
    if view.is_scored:
        minute = int(cell.score_s // 60)
        return found | {"score": float(cell.score)} | ({"time": minute} if cell.score else {})
    return found | {"solved": cell.solved} | ({"time": cell.minute} if cell.solved else {})


def _without_rank(view: View, row: Row) -> str:
    """A row's JSON, from after its opening brace."""
    cells = [_cell(view, slug, row.cells.get(slug, _UNTRIED)) for slug in view.problems]
    score: Json = (
        {"score": float(row.score)}
        if view.is_scored
        else {"num_solved": row.solved, "total_time": row.penalty}
    )
    if minutes := [cell["time"] for cell in cells if "time" in cell]:
        score["time"] = max(minutes)
    found = {"team_id": str(row.contestant.id), "score": score, "problems": cells}
    _TEXTS[row] = text = json.dumps(found, separators=(",", ":"))[1:]
    return text


def rows_json(view: View) -> str:
    texts = (
        f'{{"rank":{rank},{_TEXTS.get(row) or _without_rank(view, row)}'
        for rank, row in zip(view.board.ranks, view.board.rows, strict=True)
    )
    return f"[{','.join(texts)}]"


def awards(view: View) -> list[Json]:
    winners = [str(row.contestant.id) for row in view.board.winners()]
    return [
        {"id": "winner", "citation": "Winner", "team_ids": winners},
        *(
            {
                "id": f"first-to-solve-{as_id(slug)}",
                "citation": f"First to solve problem {label(ordinal)}",
                "team_ids": sorted(map(str, view.board.first_solvers(slug))),
            }
            for ordinal, slug in enumerate(view.problems, 1)
        ),
    ]
