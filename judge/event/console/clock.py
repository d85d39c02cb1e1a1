"""The organiser's actions on the clock and the freeze."""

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
        with service.store.transaction() as transaction:
            service.store.configure(clock=clock.with_left(now, seconds, contest.rules.freeze_s))
            after = contest.later(transaction.state, now)
            hide_results(service, after, stops_presenting=contest.phase == "ended")

    if is_added:
        return Action(Message.of("extended", minutes=minutes), apply)
    return Action(Message.of("time-set", minutes=minutes), apply)


def hide_results(service: EventService, contest: Contest, *, stops_presenting: bool) -> None:
    """People are solving again, so nothing that was opened at the end may show their new work."""
    store, now = service.store, service.now()
    if contest.state.settings.thawed_at:  # It has no secrets left, so a new freeze can begin.
        store.configure(clock=contest.clock.frozen_anew(now, contest.rules.freeze_s))
    store.configure(revealed=(), thawed_at=None)
    if stops_presenting:
        store.configure(presenting=False)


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

    contest = service.contest
    if everything or not (cell := contest.scoreboard(public=True).next_to_reveal()):
        return Action(Message.of("revealed-all"), apply)
    name = contest.state.contestants[cell[0]].name
    return Action(Message.of("revealed", name=name, problem=cell[1]), apply)


def step_back(service: EventService) -> Action:
    """Take back the last step of the reveal."""

    def apply(contest: Contest) -> None:
        settings = contest.state.settings
        if not settings.thawed_at:
            service.store.configure(revealed=settings.revealed[:-1])
        elif contest.has_frozen:  # The presentation shows every verdict.
            service.store.configure(thawed_at=None, presenting=False)

    return Action(Message.of("stepped-back"), apply)
