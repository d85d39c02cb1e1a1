"""What one audience of the Contest API may know. Every answer is made from this alone."""

from dataclasses import dataclass

from judge.contest.clock import Clock, Phase
from judge.contest.contest import Contest
from judge.contest.scoreboard import Scoreboard


@dataclass(frozen=True)
class View:
    """The public's `board` has neither the freeze's verdicts nor a problem that is not open."""

    is_organiser: bool
    clock: Clock
    phase: Phase
    has_frozen: bool
    thawed_at: float | None
    board: Scoreboard

    @staticmethod
    def of(contest: Contest, *, is_organiser: bool) -> "View":
        return View(
            is_organiser,
            contest.clock,
            contest.phase,
            contest.has_frozen,
            contest.state.settings.thawed_at,
            contest.scoreboard(public=not is_organiser),
        )

    @property
    def problems(self) -> tuple[str, ...]:
        return self.board.terms.ranked_problems

    @property
    def is_scored(self) -> bool:
        return self.board.terms.scoring == "points"

    @property
    def penalty_minutes(self) -> int:
        return self.board.terms.penalty_minutes if self.board.terms.scoring == "icpc" else 0
