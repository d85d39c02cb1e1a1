"""The organiser's actions on the clock and the freeze."""

from dataclasses import replace
from typing import Literal

from judge.contest.contest import Contest
from judge.core.text.messages import Message
from judge.event.console.actions import Action
from judge.event.errors import Conflict
from judge.event.service import EventService


def move_clock(service: EventService, move: Literal["start", "pause", "end"]) -> Action:
    def apply(contest: Contest) -> None:
        if (clock := getattr(contest.clock, move)(service.now())) != contest.clock:
            service.store.configure(clock=clock)

    if move == "start" and service.contest.phase == "before":
        return Action(Message.of("started"), apply, (Message.of("problems-open"),))
    return Action(Message.of({"start": "resumed", "pause": "paused", "end": "ended"}[move]), apply)


def set_time_left(service: EventService, minutes: int, *, is_added: bool) -> Action:
    def apply(contest: Contest) -> None:
        clock, now = contest.clock, service.now()
        seconds = 60 * minutes + (clock.left(now) if is_added else 0)
        if contest.state.settings.thawed_at:  # It has no secrets left, so a new freeze can begin.
            clock = replace(clock, freeze_at_s=None)
        service.store.configure(
            clock=clock.with_left(now, seconds, contest.rules.freeze_s),
            # A cell that stayed revealed would show the verdicts of the extra time.
            revealed=(),
            thawed_at=None,
        )
        if contest.phase == "ended":  # People are solving again.
            service.store.configure(presenting=False)

    if is_added:
        return Action(Message.of("extended", minutes=minutes), apply)
    return Action(Message.of("time-set", minutes=minutes), apply)


def reveal(service: EventService, *, everything: bool) -> Action:
    def apply(contest: Contest) -> None:
        if contest.phase != "ended":
            raise Conflict("not-ended")
        if not all(map(contest.terms.is_late, contest.waiting())):
            raise Conflict("still-judging")
        if not everything and (cell := contest.scoreboard(public=True).next_to_reveal()):
            service.store.configure(revealed=(*contest.state.settings.revealed, cell))
        elif not contest.state.settings.thawed_at:
            service.store.configure(thawed_at=service.now())

    return Action(Message.of("revealed-all" if everything else "revealed"), apply)


def step_back(service: EventService) -> Action:
    """Take back the last step of the reveal."""

    def apply(contest: Contest) -> None:
        settings = contest.state.settings
        if not settings.thawed_at:
            service.store.configure(revealed=settings.revealed[:-1])
        elif contest.has_frozen:  # The presentation shows every verdict.
            service.store.configure(thawed_at=None, presenting=False)

    return Action(Message.of("stepped-back"), apply)
