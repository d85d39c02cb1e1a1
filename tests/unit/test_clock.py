"""The event's clock."""

from judge.contest.clock import Clock
from judge.core.rules import Rules

HOUR = Rules(start="manual", duration_s=3600, freeze_s=900, scoring="icpc")


def test_a_pause_stops_contest_time():
    clock = Clock.planned(HOUR, 0)
    assert clock.phase(5000) == clock.pause(5000).end(5000).phase(9000) == "before"
    clock = clock.start(1000).pause(1600)
    assert (clock.phase(9000), clock.elapsed(9000)) == ("paused", 600)
    clock = clock.start(2000).start(2500)
    assert [clock.phase(now) for now in (4999, 5000)] == ["running", "ended"]


def test_a_planned_start_needs_nobody():
    clock = Clock.planned(Rules(start=1000, duration_s=60), 0)
    assert [clock.phase(now) for now in (999, 1000, 1060)] == ["before", "running", "ended"]
    assert Clock.planned(Rules(), 1000).phase(1e12) == "running"


def test_extending_moves_only_a_freeze_that_has_not_begun():
    clock = Clock.planned(HOUR, 0).start(1000)
    extended = [clock.with_left(now, clock.left(now) + 600, 900) for now in (2000, 4000, 9000)]
    found = [(one.duration_s, one.freeze_at_s) for one in extended]
    assert found == [(4200, 3300), (4200, 2700), (8600, 2700)]


def test_ending_in_a_pause_keeps_its_submissions_on_time():
    paused = Clock.planned(HOUR, 0).start(1000).pause(1600)
    ended = paused.end(2000)
    assert ended.phase(2000) == "ended"
    assert not ended.is_late(paused.elapsed(1800))
    assert not ended.is_in_freeze(ended.elapsed(9000))
