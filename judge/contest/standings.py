"""Who stands where."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from judge.core.results import Verdict


@dataclass(frozen=True)
class Attempt:
    contestant: str
    problem: str
    verdict: Verdict


@dataclass(frozen=True)
class Row:
    rank: int
    contestant: str
    solved: int


def standings(contestants: Sequence[str], attempts: Iterable[Attempt]) -> list[Row]:
    """By problems solved. Ties share a rank and leave a gap: 1, 2, 2, 4."""
    solved: dict[str, set[str]] = {name: set() for name in contestants}
    for attempt in attempts:
        if attempt.verdict == Verdict.AC:
            solved[attempt.contestant].add(attempt.problem)
    rows: list[Row] = []
    for name in sorted(solved, key=lambda name: (-len(solved[name]), name.casefold(), name)):
        tied = rows and rows[-1].solved == len(solved[name])
        rows.append(Row(rows[-1].rank if tied else len(rows) + 1, name, len(solved[name])))
    return rows
