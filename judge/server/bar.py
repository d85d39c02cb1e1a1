"""The bar that stays in view on a live page: the clock, and what is new for its visitor."""

import zlib
from dataclasses import dataclass

from judge.contest.clock import Phase
from judge.contest.contest import Contest
from judge.contest.model import Clarification, Contestant
from judge.core.problem import Localized
from judge.event.console.rejudging import Trials
from judge.event.service import EventService
from judge.report.model import url_name


@dataclass(frozen=True)
class ClockView:
    """It holds moments, not the time left, so that it changes only when the clock is changed.

    `until` is when it starts or ends, and `left_s` what remains while it is paused.
    """

    phase: Phase
    is_frozen: bool
    has_end: bool
    until: float | None = None
    left_s: float | None = None

    @staticmethod
    def of(contest: Contest) -> "ClockView":
        clock, until, left_s = contest.clock, None, None
        if contest.phase == "before":
            until = clock.started_at
        elif clock.duration_s and clock.paused_at:
            left_s = clock.duration_s - clock.elapsed(clock.paused_at)
        elif clock.duration_s and clock.started_at is not None:
            until = clock.started_at + clock.paused_s + clock.duration_s
        return ClockView(contest.phase, contest.is_frozen, bool(clock.duration_s), until, left_s)


@dataclass(frozen=True)
class Notice:
    """An announcement, or a question with its answer, which is empty until there is one."""

    id: int
    question: str
    answer: str
    is_public: bool

    @staticmethod
    def of(message: Clarification) -> "Notice":
        return Notice(message.id, message.question, message.answer, message.is_public)

    @property
    def mark(self) -> int:
        """It changes with the answer, so that a correction is news too."""
        return zlib.crc32(self.answer.encode(errors="replace"))


def notices_for(contest: Contest, who: Contestant) -> list[Notice]:
    """Newest first."""
    messages = reversed([*contest.state.clarifications.values()])
    return [Notice.of(each) for each in messages if each.is_public or each.contestant == who.id]


@dataclass(frozen=True)
class Edition:
    """An open problem. Its `mark` changes when something that contestants read does."""

    key: str
    title: Localized
    mark: str


@dataclass(frozen=True)
class Attention:
    """What waits for the organiser."""

    questions: int
    errors: int
    broken_problems: int
    is_stuck: bool
    has_trial: bool

    @staticmethod
    def of(service: EventService, contest: Contest, trials: Trials) -> "Attention":
        state, trial = contest.state, trials.current
        return Attention(
            sum(
                bool(
                    each.contestant
                    and not (each.answer or state.contestants[each.contestant].removed)
                )
                for each in state.clarifications.values()
            ),
            len(contest.active(state.troubled)),
            len(service.updater.broken()),
            service.queue.is_stuck,
            bool(trial and trial.is_tried),
        )

    @property
    def count(self) -> int:
        return self.questions + self.errors + self.broken_problems + self.is_stuck + self.has_trial


@dataclass(frozen=True)
class Bar:
    """A contestant's has `notices`, `rulings` and `editions`; the organiser's has `attention`.

    `rulings` are the submissions whose result has been changed, each with a mark of its state.
    """

    clock: ClockView
    is_presenting: bool
    notices: list[Notice] | None
    rulings: list[tuple[int, str]]
    editions: list[Edition]
    attention: Attention | None

    @staticmethod
    def of(service: EventService, me: Contestant | None, trials: Trials | None) -> "Bar":
        """`trials` are given for the organiser alone."""
        contest = service.contest
        versions = {slug: service.version(slug, contest) for slug in contest.open_problems if me}
        return Bar(
            ClockView.of(contest),
            contest.is_presenting,
            [each for each in notices_for(contest, me) if each.answer] if me else None,
            [
                (each.id, f"{each.round} {each.is_withdrawn}")
                for each in (contest.state.submissions_of(me.id) if me else ())
                if each.problem in versions
                and (each.is_withdrawn or contest.terms.has_changed(each))
            ],
            [Edition(url_name(s), v.problem.title, v.public_id) for s, v in versions.items()],
            Attention.of(service, contest, trials) if trials else None,
        )
