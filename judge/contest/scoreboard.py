"""Who stands where."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import lru_cache

from judge.core.results import Verdict
from judge.core.rules import Scoring

PENALISED = (Verdict.WA, Verdict.TLE, Verdict.MLE, Verdict.OLE, Verdict.RTE)


@dataclass(frozen=True, slots=True)
class Attempt:
    """`verdict` is None if it is not known yet, or not to be shown yet."""

    contestant: str
    problem: str
    verdict: Verdict | None
    contest_s: float = 0.0
    score: float = 0.0
    late: bool = False
    self_reported: bool = False


@dataclass(frozen=True, slots=True)
class Cell:
    """`solved_s` and `score_s` are when the first right answer and the best score came."""

    solved_s: float | None = None
    judged: int = 0
    rejected: int = 0
    pending: int = 0
    score: float = 0.0
    score_s: float = 0.0
    is_first: bool = False
    solved_late: bool = False
    self_reported: bool = False

    @property
    def solved(self) -> bool:
        return self.solved_s is not None

    @property
    def minute(self) -> int:
        return int((self.solved_s or 0) // 60)


@dataclass(frozen=True, slots=True)
class Row:
    rank: int
    contestant: str
    solved: int
    penalty: int
    score: float
    cells: dict[str, Cell]


@lru_cache(maxsize=1 << 14)  # A large board is worked out again at every verdict.
def _cell(attempts: tuple[Attempt, ...], scoring: Scoring) -> Cell:
    cell = Cell()
    for attempt in attempts:
        is_right = attempt.verdict == Verdict.AC
        if cell.solved:
            # A judged answer takes the doubt off a self-reported one.
            if is_right and not (attempt.self_reported or attempt.late):
                cell = replace(cell, self_reported=False)
        elif attempt.late:
            cell = replace(cell, solved_late=cell.solved_late or is_right)
        elif attempt.self_reported and scoring != "casual":  # It has met no hidden case.
            cell = replace(cell, self_reported=cell.self_reported or is_right)
        elif attempt.verdict in (None, Verdict.JE):
            cell = replace(cell, pending=cell.pending + 1)
        elif attempt.verdict != Verdict.SKIP:
            rejected = cell.rejected + (attempt.verdict in PENALISED)
            cell = replace(cell, judged=cell.judged + 1, rejected=rejected)
            if attempt.score > cell.score:
                cell = replace(cell, score=attempt.score, score_s=attempt.contest_s)
            if is_right:
                cell = replace(
                    cell, solved_s=attempt.contest_s, self_reported=attempt.self_reported
                )
    return cell


def standings(
    contestants: Iterable[str],
    attempts: Iterable[Attempt],
    scoring: Scoring = "casual",
    penalty_minutes: int = 20,
) -> list[Row]:
    """Ties share a rank and leave a gap: 1, 2, 2, 4."""
    tries: dict[tuple[str, str], list[Attempt]] = defaultdict(list)
    for attempt in sorted(attempts, key=lambda attempt: attempt.contest_s):
        tries[attempt.contestant, attempt.problem].append(attempt)
    found = {key: _cell(tuple(own), scoring) for key, own in tries.items()}
    firsts: dict[str, float] = {}
    for (_, problem), cell in found.items():
        if cell.solved_s is not None:
            firsts[problem] = min(cell.solved_s, firsts.get(problem, cell.solved_s))
    cells: dict[str, dict[str, Cell]] = {name: {} for name in contestants}
    for (name, problem), cell in found.items():
        is_first = scoring == "icpc" and cell.solved and cell.solved_s == firsts[problem]
        cells[name][problem] = replace(cell, is_first=True) if is_first else cell

    keyed: list[tuple[tuple[float, ...], str, str, tuple[int, int, float]]] = []
    for name, own in cells.items():
        solved = [cell for cell in own.values() if cell.solved]
        penalty = sum(cell.minute + penalty_minutes * cell.rejected for cell in solved)
        score = round(sum(cell.score for cell in own.values()), 2)
        last = max((cell.minute for cell in solved), default=0)
        order = {
            "casual": (-len(solved),),
            "icpc": (-len(solved), penalty, last),
            "points": (-score,),
        }
        keyed.append((order[scoring], name.casefold(), name, (len(solved), penalty, score)))
    ranks: dict[tuple[float, ...], int] = {}
    return [
        Row(ranks.setdefault(key, place), name, *totals, cells[name])
        for place, (key, _, name, totals) in enumerate(sorted(keyed), 1)
    ]
