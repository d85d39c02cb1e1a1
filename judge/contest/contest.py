"""A live event's clock, freeze and standings, from its records alone."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property

from judge.contest.clock import Clock
from judge.contest.model import EventState, Submission
from judge.contest.scoreboard import Attempt, Row, standings
from judge.core.rules import Rules


@dataclass(frozen=True, eq=False)
class Contest:
    """`problems` are the slugs that count, so no warm-up."""

    rules: Rules
    records: EventState
    problems: Collection[str]

    @cached_property
    def clock(self) -> Clock:
        """As planned in event.yaml, until the organiser first touches it."""
        settings = self.records.settings
        if stored := settings.get("clock"):
            return Clock(**stored)
        return Clock.planned(self.rules, settings["opened_at"])

    @property
    def thawed_at(self) -> float | None:
        return self.records.settings.get("thawed_at")

    @cached_property
    def revealed(self) -> list[tuple[int, str]]:
        """The frozen cells that have been opened one by one, in that order."""
        return [(who, slug) for who, slug in self.records.settings.get("revealed", ())]

    def is_frozen(self, now: float) -> bool:
        return self.clock.is_in_freeze(self.clock.elapsed(now)) and not self.thawed_at

    def is_secret(self, submission: Submission) -> bool:
        """Whether the freeze hides its verdict from everyone but its author."""
        if self.thawed_at or not self.clock.is_in_freeze(submission.contest_s):
            return False
        return (submission.contestant, submission.problem) not in self.revealed

    def is_late(self, submission: Submission) -> bool:
        return submission.problem in self.problems and self.clock.is_late(submission.contest_s)

    @cached_property
    def counted(self) -> list[Submission]:
        return [s for s in self.records.standing if s.problem in self.problems]

    def attempt(self, submission: Submission, *, secret: bool = False) -> Attempt:
        return Attempt(
            self.records.contestants[submission.contestant].name,
            submission.problem,
            None if secret else submission.verdict,
            max(0, submission.contest_s),
            0 if secret else submission.score or 0,
            self.is_late(submission),
            submission.self_reported,
        )

    def attempts(self, *, public: bool) -> list[Attempt]:
        return [self.attempt(s, secret=public and self.is_secret(s)) for s in self.counted]

    def _rows(self, *, public: bool) -> list[Row]:
        names = (contestant.name for contestant in self.records.present)
        return standings(
            names, self.attempts(public=public), self.rules.scoring, self.rules.penalty_minutes
        )

    @cached_property
    def public_rows(self) -> list[Row]:
        return self._rows(public=True)

    @cached_property
    def true_rows(self) -> list[Row]:
        return self._rows(public=False)

    def next_to_reveal(self) -> tuple[int, str] | None:
        """The first frozen cell of the lowest row that has one."""
        ids = {contestant.name: contestant.id for contestant in self.records.present}
        secret = {(s.contestant, s.problem) for s in self.counted if self.is_secret(s)}
        for row in reversed(self.public_rows):
            for slug in self.problems:
                if (ids[row.contestant], slug) in secret and row.cells[slug].pending:
                    return ids[row.contestant], slug
        return None
