"""An event's state, read by its rules at one moment."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from judge.contest.clock import Clock
from judge.contest.freeze import Freeze
from judge.contest.model import Submission
from judge.contest.rows import Terms
from judge.contest.scoreboard import Scoreboard
from judge.contest.state import EventState
from judge.core.rules import Rules
from judge.core.text.messages import Message
from judge.core.text.names import natural_key


class Contest:
    """The clock, the problems and the scoreboards that follow from a state.

    It is the same object for as long as they are the same, so anything made from it can be cached
    by its identity.
    """

    def __init__(
        self, rules: Rules, state: EventState, now: float, problems: Sequence[str] | None = None
    ) -> None:
        """`problems` are, unless given, those in force."""
        settings = state.settings
        self.rules, self.state = rules, state
        if problems is None:
            order = rules.problems or sorted(settings.versions, key=natural_key)
            problems = [slug for slug in order if slug in settings.versions]
        self.problems = tuple(problems)
        self.clock = clock = settings.clock or Clock.planned(rules, settings.opened_at)
        self.phase, self.has_frozen = clock.phase(now), clock.has_frozen(now)
        self.terms = Terms(
            rules.scoring, rules.penalty_minutes, self.problems, rules.warmup, clock.duration_s
        )
        self._boards: dict[bool, Scoreboard] = {}

    @staticmethod
    def in_force(planned: Rules, state: EventState, now: float) -> "Contest":
        """By the stored rules. `planned`, from event.yaml, is for an event that has none yet."""
        return Contest(state.settings.rules or planned, state, now)

    def later(self, state: EventState, now: float) -> "Contest":
        """Its scoreboards start from this one's, so they cost only what has changed."""
        moment = (self.clock.phase(now), self.clock.has_frozen(now))
        if state is self.state and moment == (self.phase, self.has_frozen):
            return self
        contest = Contest.in_force(self.rules, state, now)
        contest._boards = self._boards.copy()
        return contest

    @property
    def is_frozen(self) -> bool:
        return self.has_frozen and not self.state.settings.thawed_at

    @property
    def open_problems(self) -> tuple[str, ...]:
        """What a contestant may see now."""
        if self.phase != "before":
            return self.problems
        return tuple(slug for slug in self.problems if slug in self.rules.warmup)

    @property
    def is_presenting(self) -> bool:
        """A problem that opens later ends the round, which would show its references."""
        settings = self.state.settings
        return settings.presenting and set(self.open_problems) <= set(settings.presented)

    def why_closed(self, slug: str) -> Message | None:
        """Why a problem that is not in force cannot be opened now."""
        if slug in self.problems:
            return None
        if self.phase == "ended":
            return Message.of("stays-closed")
        is_listed = slug in self.rules.problems or not self.rules.problems
        return None if is_listed else Message.of("not-listed")

    def scoreboard(self, *, public: bool) -> Scoreboard:
        """The public's leaves out what the freeze hides, and problems that are not open."""
        settings, terms, freeze = self.state.settings, self.terms, None
        if public and self.phase == "before":
            terms = replace(terms, problems=self.open_problems)
        if public and self.clock.freeze_at_s is not None and not settings.thawed_at:
            freeze = Freeze(self.clock.freeze_at_s, frozenset(settings.revealed))
        hides = freeze is not None or terms is not self.terms
        board = self._boards.get(hides)
        if not (board and board.state is self.state and board.terms == terms):
            self._boards[hides] = board = Scoreboard(self.state, terms, freeze, board)
        return board

    def active(self, numbers: Iterable[int]) -> list[Submission]:
        """These submissions, oldest first, without those that are no longer part of the event."""
        state = self.state
        return [
            each
            for each in map(state.submissions.__getitem__, sorted(numbers))
            if each.problem in self.problems
            and not (each.is_withdrawn or state.contestants[each.contestant].removed)
        ]

    def was_changed_by_last_rejudge(self, submission: Submission) -> bool:
        is_of_last = submission.rejudge == self.state.settings.last_rejudge
        return is_of_last and self.terms.has_changed(submission)

    def waiting(self) -> list[Submission]:
        """The queue."""
        return self.active(self.state.unjudged)
