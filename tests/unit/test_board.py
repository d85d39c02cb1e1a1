"""The board's parts: what they say, and which of them a change alters."""

import contextlib
import re
from fractions import Fraction
from types import SimpleNamespace

import pytest
from support.outputs import table

from judge.contest.model import Judgement, Upload
from judge.core.listener import Listener
from judge.core.program import SourceFile
from judge.core.results import Grade, Verdict
from judge.event.console import clock, messages
from judge.event.console.actions import perform
from judge.event.service import open_service
from judge.grading.executor import LocalExecutor
from judge.grading.grader import Grader
from judge.programs.builder import Builder
from judge.sandbox.sandbox import Sandbox
from judge.sandbox.unconfined import Unconfined
from judge.server.board.cache import BoardCache
from judge.spec.event import load_event
from judge.store.cache import Cache

START = 2e9


class Room:
    def __init__(self, service, time):
        self.service, self.store, self.time, self.cache = service, service.store, time, BoardCache()

    def join(self, count):
        with self.store.transaction():
            return [self.store.join(f"greedy {n}", f"token {n}") for n in range(1, count + 1)]

    def submit(self, who, minute, verdict="AC", slug="p2"):
        self.time.now = START + 60 * minute
        upload = Upload((SourceFile("a.sh", b""),))
        sent = self.store.submit(who.id, str(minute), slug, "bash", upload, START, 60 * minute)
        self.judge(sent.id, 1, verdict)
        return sent

    def judge(self, number, round, verdict):
        score = Fraction(100, 1 if verdict == "AC" else 3)
        judgement = Judgement(round, Verdict(verdict), 0, 0, score, self.time.now)
        self.store.record(number, judgement, Grade("p2", "a.sh", "contestant", "bash", ()))

    def parts(self, page=None):
        """What was kept from earlier changes has to be what a new cache would give."""
        parts = self.cache.parts(self.service, "en", page)
        assert parts == BoardCache().parts(self.service, "en", page)
        return parts

    def text(self):
        return "".join(self.parts())


@pytest.fixture
def open_room(event):
    with contextlib.ExitStack() as stack:

        def open_(scoring="icpc", is_started=True):
            rules = "start: manual, duration: 1h, freeze: 15m, warmup: [warm]"
            event.write("event.yaml", f"{{scoring: {scoring}, {rules}, problems: [warm, p10, p2]}}")
            for slug in ("warm", "p2", "p10"):
                event.problem(slug=slug, title=f"Title of {slug}")
            cache = stack.enter_context(contextlib.closing(Cache(event.root / "c.db", pytest.fail)))
            builder, time = Builder(Sandbox(Unconfined())), SimpleNamespace(now=START)
            grader = Grader(builder, cache, LocalExecutor(builder, cache))
            service = stack.enter_context(
                open_service(load_event(event.root), grader, Listener(print), lambda: time.now)
            )
            if is_started:
                perform(service, clock.move_clock(service, "start"))
            return Room(service, time)

        yield open_


@pytest.mark.parametrize(
    ("scoring", "row"),
    [
        ("casual", ["1", "1", "AC"]),
        ("icpc", ["1", "30", "1", "10 ★ +1"]),
        ("points", ["133.33", "33.33", "100"]),
    ],
)
def test_cells_follow_the_scoring_and_the_events_order(open_room, scoring, row):
    room = open_room(scoring)
    (who,) = room.join(1)
    for minute, verdict, slug in ((4, "WA", "p10"), (5, "WA", "p2"), (10, "AC", "p2")):
        room.submit(who, minute, verdict, slug)
    assert table(room.text(), "standings")[1] == ["1", "greedy 1", *row]
    assert re.findall(r"<b>(\w)</b> Title of (\w+)", room.text()) == [("A", "p10"), ("B", "p2")]


def test_before_the_start_it_names_no_problem(open_room):
    room = open_room(is_started=False)
    assert "Nobody has joined yet" in room.text()
    room.join(1)
    assert ("greedy 1" in room.text(), "Title of" in room.text()) == (True, False)


def test_a_change_alters_only_its_own_parts(open_room):
    room = open_room()
    people = room.join(120)
    room.submit(people[0], 1)

    def altered_by(change):
        before = [room.parts(page) for page in (1, 2, 3)]
        change()
        return [
            [re.search(r'id="(\w+)"', part)[1] for part in room.parts(page) if part not in old]
            for page, old in enumerate(before, 1)
        ]

    announce = messages.announce(room.service, "Pizza is here.")
    assert altered_by(lambda: perform(room.service, announce)) == [["notices"]] * 3
    assert altered_by(lambda: room.submit(people[70], 2, "WA")) == [[], ["table"], []]
    assert room.parts(9999) == room.parts(3)


def test_only_a_new_solve_outside_the_freeze_is_news(open_room):
    room = open_room()
    first, second = room.join(2)

    def news():
        return {(float(at) - START) / 60 for at in re.findall(r'data-at="(.*?)"', room.text())}

    right, wrong = room.submit(first, 10), room.submit(second, 11, "WA")
    room.submit(first, 20)
    assert news() == {10}
    for sent in (right, wrong):
        room.store.rejudge_submission(sent.id)
        room.judge(sent.id, 2, "AC")
    assert (news(), "greedy 2 solved B" in room.text()) == ({20}, True)
    room.submit(first, 50, slug="p10")
    assert (news(), "solved A" in room.text()) == (set(), False)


def test_the_reveal_outlives_the_removal_of_its_latest_row(open_room):
    room = open_room()
    people = room.join(60)
    room.submit(people[59], 50, "WA")
    room.submit(people[0], 51)
    room.time.now += 1
    perform(room.service, clock.move_clock(room.service, "end"))
    room.time.now += 1
    perform(room.service, clock.reveal(room.service, everything=False))
    assert room.parts() == room.parts(2)
    room.store.set_removed(people[59], True)
    assert room.parts() == room.parts(1)
    assert "Next: greedy 1 on B" in room.text()
