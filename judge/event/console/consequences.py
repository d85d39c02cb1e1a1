"""How two states of an event differ, in the sentences of a preview."""

import math
from collections.abc import Iterator

from judge.contest.contest import Contest
from judge.core.text.lists import first_few
from judge.core.text.messages import Message
from judge.core.text.units import show_clock, show_time_of_day


def consequences(before: Contest, after: Contest, now: float) -> Iterator[Message]:
    if after.clock != before.clock:
        yield _clock(before, after, now)
        yield from _lateness(before, after)
    yield from _freeze(before, after)
    if count := len(after.state.unjudged.intersection(_judged(before))):
        yield Message.of("will-be-rejudged", count=count)
    elif moves := rank_moves(before, after):
        moved = [f"{name} {old} → {new}" for name, old, new in moves]
        yield Message.of("ranks-move", moves=first_few(moved))
    if closed := [slug for slug in before.open_problems if slug not in after.open_problems]:
        yield Message.of("problems-close", problems=first_few(closed))
        if count := sum(each.problem in closed for each in before.active(before.state.submissions)):
            yield Message.of("submissions-are-kept", count=count)
    if after.is_presenting != before.is_presenting:
        yield Message.of("code-is-shown") if after.is_presenting else Message.of("showing-stops")


def _judged(contest: Contest) -> list[int]:
    return [each.id for each in contest.state.submissions.values() if each.judgement]


def rank_moves(before: Contest, after: Contest) -> list[tuple[str, int, int]]:
    """The name, old rank and new rank of each contestant whose rank changes."""
    old, new = (each.scoreboard(public=False) for each in (before, after))
    ranks = {row.contestant.id: rank for row, rank in zip(old.rows, old.ranks, strict=True)}
    return [
        (row.contestant.name, ranks[row.contestant.id], rank)
        for row, rank in zip(new.rows, new.ranks, strict=True)
        if ranks.get(row.contestant.id, rank) != rank
    ]


def _clock(before: Contest, after: Contest, now: float) -> Message:
    if after.phase == "ended":
        return Message.of("will-have-ended")
    if after.clock.duration_s is None:
        if after.phase == "before":
            return Message.of("will-not-have-started")
        return Message.of("will-have-no-end")
    left, was = (show_clock(math.ceil(each.clock.left(now) - 0.01)) for each in (after, before))
    if after.phase == "before":
        return Message.of("will-last", left=left)
    if after.phase == "paused":
        return Message.of("will-be-paused", left=left, was=was)
    at = show_time_of_day(now + after.clock.left(now))
    if before.phase == "before":
        return Message.of("will-run", left=left, at=at)
    return Message.of("will-be-left", left=left, was=was, at=at)


def _lateness(before: Contest, after: Contest) -> Iterator[Message]:
    sent = after.active(before.state.submissions)
    verdicts = [(before.terms.is_late(each), after.terms.is_late(each)) for each in sent]
    if count := verdicts.count((True, False)):
        yield Message.of("late-will-count", count=count)
    if count := verdicts.count((False, True)):
        yield Message.of("will-be-late", count=count)


def _freeze(before: Contest, after: Contest) -> Iterator[Message]:
    clock, earlier = after.clock, before.clock
    if after.is_frozen != before.is_frozen:
        yield Message.of("freezes-now") if after.is_frozen else Message.of("thaws")
    elif after.is_frozen:
        if clock != earlier:
            yield Message.of("stays-frozen")
        if len(after.state.settings.revealed) < len(before.state.settings.revealed):
            yield Message.of("hidden-again")
    elif clock != earlier and not after.has_frozen and clock.freeze_at_s is not None:
        length_s = round((clock.duration_s or 0) - clock.freeze_at_s)
        yield Message.of("freezes-with", left=show_clock(length_s))
