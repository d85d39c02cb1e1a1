"""The clock, the reveal, and live standings against a plain recount."""

import contextlib
import json
import random
import sqlite3
from dataclasses import asdict

import pytest

from judge.contest.clock import Clock
from judge.contest.contest import Contest
from judge.contest.model import Upload
from judge.contest.scoreboard import Attempt, standings
from judge.core.program import SourceFile
from judge.core.results import CaseResult, Grade, Usage, Verdict
from judge.core.rules import Rules
from judge.store.events import EventStore, NameTaken

HOUR = Rules(start="manual", duration_s=3600, freeze_s=900, scoring="icpc")
NAMES = ("greedy", "Greedy", "memo", "brute", "sieve", "bisect")
FILES = (SourceFile("a.sh", b"true"),)


def record(store, submission, verdict, score=0):
    cases = (CaseResult("0", Verdict(verdict)),)
    grade = Grade(submission.problem, "a.sh", "contestant", "bash", cases, Usage())
    store.record(submission, grade, 100 if verdict == "AC" else score, 0)


@pytest.fixture
def store(tmp_path):
    with contextlib.closing(EventStore(tmp_path / "event.db")) as opened:
        opened.set(opened_at=1000)
        yield opened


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
    extended = [clock.extend(now, 600) for now in (2000, 4000, 9000)]
    found = [(one.duration_s, one.freeze_at_s) for one in extended]
    assert found == [(4200, 3300), (4200, 2700), (8600, 2700)]


def test_ending_in_a_pause_keeps_its_submissions_on_time():
    paused = Clock.planned(HOUR, 0).start(1000).pause(1600)
    ended = paused.end(2000)
    assert ended.phase(2000) == "ended"
    assert not ended.is_late(paused.elapsed(1800))
    assert not ended.is_in_freeze(ended.elapsed(9000))


def test_icpc_breaks_a_tie_by_the_last_solve():
    minutes = {"brute": (10, 50), "memo": (30, 30), "sieve": (30, 30), "greedy": ()}
    attempts = [
        Attempt(name, slug, Verdict.AC, 60 * minute)
        for name, own in minutes.items()
        for slug, minute in zip("ab", own, strict=False)
    ]
    ranks = [(row.rank, row.contestant) for row in standings(minutes, attempts, "icpc")]
    assert ranks == [(1, "memo"), (1, "sieve"), (3, "brute"), (4, "greedy")]


def test_the_reveal_climbs_from_the_bottom(store):
    store.set(clock=asdict(Clock.planned(HOUR, 0).start(1000)))
    brute, memo = (store.join(name, name).id for name in ("brute", "memo"))
    tries = [(brute, "a", 50, "AC"), (memo, "a", 46, "AC"), (memo, "b", 47, "WA")]
    for who, slug, minute, verdict in [(brute, "b", 10, "WA"), *tries]:
        sent = store.submit(who, str(minute), slug, "bash", Upload(FILES), 0, 60 * minute)
        record(store, sent, verdict)
    while cell := (contest := Contest(HOUR, store.records, ["a", "b"])).next_to_reveal():
        assert contest.public_rows != contest.true_rows
        store.set(revealed=[*contest.revealed, cell])
    assert contest.revealed == [(memo, "a"), (brute, "a"), (memo, "b")]
    assert contest.public_rows == contest.true_rows


def test_joining_twice_with_one_token_is_joining_once(store):
    assert store.join("memo", "token") == store.join("memo", "token")
    with pytest.raises(NameTaken):
        store.join("MEMO", "another")


def test_only_the_first_result_of_the_current_round_counts(store):
    sent = store.submit(store.join("memo", "t").id, "k", "a", "bash", Upload(FILES), 0, 0)
    record(store, sent, "AC")
    record(store, sent, "WA")
    assert store.records.submissions[sent.id].verdict == "AC"
    store.set(rejudge=[sent.id])
    record(store, sent, "WA")
    assert store.records.submissions[sent.id].verdict is None


def recount(path, scoring, public):
    """From the tables and the rules in docs/hosting.md, with none of the product's code."""
    with contextlib.closing(sqlite3.connect(path)) as database:
        rows = lambda *query: database.execute(*query).fetchall()  # noqa: E731
        settings = {key: json.loads(value) for key, value in rows("SELECT * FROM setting")}
        end, freeze = settings["clock"]["duration_s"], settings["clock"]["freeze_at_s"]
        is_frozen = public and freeze is not None and "thawed_at" not in settings
        totals = {}
        for who, name in rows("SELECT id, name FROM contestant WHERE NOT removed"):
            minutes, penalty, points = [], 0, 0
            for slug in "ab":
                tries = rows(
                    "SELECT contest_s, verdict, score FROM submission s JOIN judgement j"
                    " ON j.submission = s.id AND j.round = s.round"
                    " WHERE contestant = ? AND problem = ? AND contest_s < ?"
                    " AND verdict NOT IN ('JE', 'SKIP') AND (outputs IS NULL OR ?)"
                    " ORDER BY contest_s, id",
                    (who, slug, end, scoring == "casual"),
                )
                if is_frozen and [who, slug] not in settings.get("revealed", []):
                    tries = [one for one in tries if one[0] < freeze]
                verdicts = [verdict for _, verdict, _ in tries]
                points += max((score for _, _, score in tries), default=0)
                if "AC" in verdicts:
                    first = verdicts.index("AC")
                    minutes.append(int(tries[first][0] // 60))
                    penalty += minutes[-1] + 20 * (first - verdicts[:first].count("CE"))
            merit = {
                "casual": (len(minutes),),
                "icpc": (len(minutes), -penalty, -max(minutes, default=0)),
                "points": (points,),
            }[scoring]
            totals[name] = (merit, len(minutes), penalty, points)
    return {
        name: (1 + sum(other[0] > merit for other in totals.values()), *rest)
        for name, (merit, *rest) in totals.items()
    }


def act(store, contest, now, dice):
    who = dice.choice(list(store.records.contestants.values()))
    sent = list(store.records.submissions.values())
    weights = {"submit": 10, "judge": 14, "rejudge": 1, "rename": 1, "remove": 1, "clock": 2}
    (action,) = dice.choices(list(weights), list(weights.values()))
    clock = contest.clock
    if clock.phase(now) == "ended" and dice.random() < 0.3:
        cell = contest.next_to_reveal()
        store.set(**{"revealed": [*contest.revealed, cell]} if cell else {"thawed_at": now})
    elif action == "submit" or not sent:
        upload = Upload(FILES, outputs={} if dice.random() < 0.15 else None)
        # Now and then, a file that was handed over earlier.
        contest_s = clock.elapsed(now) * (dice.random() if dice.random() < 0.2 else 1)
        store.submit(who.id, str(now), dice.choice("aabbw"), "bash", upload, now, contest_s)
    elif action == "judge":
        verdict = dice.choice(["AC", "AC", "AC", "WA", "WA", "TLE", "RTE", "CE", "JE", "SKIP"])
        chosen = dice.choice([one for one in sent if not one.verdict] or sent)
        record(store, chosen, verdict, dice.choice([0, 25, 50]))
    elif action == "rejudge":
        store.set(rejudge=[one.id for one in sent if dice.random() < 0.2])
    elif action == "rename":
        with contextlib.suppress(NameTaken):
            store.rename(who, dice.choice(NAMES))
    elif action == "remove":
        store.set_removed(who, not who.removed)
    else:
        moves = [clock.start(now), clock.pause(now), clock.extend(now, 300), clock.end(now)]
        store.set(clock=asdict(dice.choices(moves, [6, 2, 2, 1])[0]))


@pytest.mark.parametrize("scoring", ["casual", "icpc", "points"])
@pytest.mark.parametrize("seed", range(5))
def test_live_standings_equal_a_recount(store, tmp_path, scoring, seed):
    dice, now, path = random.Random(f"{scoring}{seed}"), 1000.0, tmp_path / "event.db"
    rules = Rules(start="manual", duration_s=3600, freeze_s=1800, scoring=scoring)
    store.set(clock=asdict(Clock.planned(rules, 0).start(now)))
    for name in NAMES[1:5]:
        store.join(name, name)
    contest = Contest(rules, store.records, ["a", "b"])
    for _ in range(100):
        now += dice.uniform(1, 100)
        act(store, contest, now, dice)
        contest = Contest(rules, store.records, ["a", "b"])
        for public, rows in ((True, contest.public_rows), (False, contest.true_rows)):
            live = {row.contestant: (row.rank, row.solved, row.penalty, row.score) for row in rows}
            assert live == recount(path, scoring, public)
            assert [row.rank for row in rows] == sorted(row.rank for row in rows)
    with contextlib.closing(EventStore(path)) as reopened:
        assert reopened.records == store.records
