"""What one audience of the Contest API may know. Every answer is made from this alone."""

from dataclasses import dataclass, replace

from judge.contest.clock import Clock, Phase
from judge.contest.contest import Contest
from judge.contest.model import Contestant, Submission
from judge.core.results import Verdict
from judge.core.rules import Rules


@dataclass(frozen=True)
class View:
    is_organiser: bool
    rules: Rules
    clock: Clock
    phase: Phase
    has_frozen: bool
    thawed_at: float | None
    teams: list[Contestant]
    problems: list[str]
    submissions: list[Submission]

    @property
    def is_scored(self) -> bool:
        return self.rules.scoring == "points"

    @property
    def penalty_minutes(self) -> int:
        return self.rules.penalty_minutes if self.rules.scoring == "icpc" else 0


def _shown(submission: Submission, *, is_secret: bool) -> Submission:
    if submission.contest_s < 0:  # Handed in before the start.
        submission = replace(submission, contest_s=0)
    if is_secret:
        return replace(submission, verdict=None, score=None, judged_at=None)
    if submission.verdict == Verdict.SKIP:  # The API has no such type, and CE is as free.
        return replace(submission, verdict=Verdict.CE)
    return submission


def view_of(contest: Contest, phase: Phase, *, has_frozen: bool, is_organiser: bool) -> View:
    is_open = is_organiser or phase != "before"
    submissions = [
        _shown(s, is_secret=not is_organiser and contest.is_secret(s))
        for s in contest.counted
        if is_open and not (s.self_reported or contest.is_late(s))
    ]
    return View(
        is_organiser,
        contest.rules,
        contest.clock,
        phase,
        has_frozen,
        contest.thawed_at,
        contest.records.present,
        list(contest.problems) if is_open else [],
        submissions,
    )
