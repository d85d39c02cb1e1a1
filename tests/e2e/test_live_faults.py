"""A live event through kills, full disks, broken edits and too much of everything."""

import base64
import contextlib
import itertools
import os
import random
import resource
import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection

import httpx
import pytest
from support import EventFolder, wait_until
from support.serving import CASES, RIGHT, SAMPLE, WRONG, Server

from judge.contest.model import Submission
from judge.core.errors import InputError
from judge.event.queue import Queue
from judge.store.events import EventStore

MIB = 2**20
SLOW = f"sleep 60; {RIGHT}"


@pytest.fixture
def event(tmp_path, open_folder):
    """A killed server cannot clear its temporary files, so they go where the tests do."""
    return EventFolder(tmp_path / "event", env=os.environ | {"TMPDIR": str(open_folder)})


def test_kills_lose_nothing_acknowledged_and_judge_nothing_twice(event, serve):
    event.problem([SAMPLE])
    server, dice = serve(event), random.Random(5)
    users = [server.contestant(name) for name in ("brute", "greedy", "memo")]
    numbers, acknowledged, unanswered, judged = itertools.count(), {}, {}, set()

    def program(key):
        return f"{RIGHT}# {int(key) % 20}"  # Repeats are cached, which keeps the test cheap.

    def send(user, key):
        answer = user.send_program(program(key), name="a.sh", key=key)
        if answer.status_code != 429:
            acknowledged[key] = answer.raise_for_status().json()["id"]
        del unanswered[user]

    def keep_sending(user):
        with contextlib.suppress(httpx.TransportError):
            while True:
                send(user, unanswered.setdefault(user, str(next(numbers))))

    query = "SELECT submission, round, verdict, judged_at FROM judgement"
    for _ in range(12):
        with ThreadPoolExecutor(len(users)) as pool:
            sending = pool.map(keep_sending, users)
            time.sleep(dice.uniform(0, 0.1))
            server.kill()
            list(sending)
        assert set(acknowledged.values()) <= {
            n for (n,) in server.rows("SELECT id FROM submission")
        }
        judged |= set(server.rows(query))
        server.start()
    for user, key in list(unanswered.items()):
        send(user, key)
    organiser = server.organiser()
    wait_until(lambda: "In the queue: 0" in organiser.get("/console").text, 120)
    assert acknowledged
    stored = dict(server.rows("SELECT submission, data FROM file"))
    assert stored == {n: program(key).encode() for key, n in acknowledged.items()}
    final = server.rows(query)
    assert judged <= set(final)
    assert sorted(row[:3] for row in final) == [(number, 1, "AC") for number in sorted(stored)]


def test_a_kill_keeps_the_queue_the_clock_and_the_freeze(event, serve):
    event.write("event.yaml", "{start: manual, duration: 1h, freeze: 1h, scoring: icpc}")
    event.problem([SAMPLE], limits={"time": "30s"})
    server = serve(event, "--jobs", 1)
    user, organiser = server.contestant("memo"), server.organiser()
    organiser.do("clock", action="start")
    organiser.do("clock", action="pause")
    user.grade(user.submit_shell(WRONG))
    for source in (f"sleep 2; {RIGHT}", WRONG, RIGHT):
        user.submit_shell(source)
    board = user.look("/live/board")
    server.kill()
    server.start()
    assert [user.grade(number)["verdict"] for number in range(1, 5)] == ["WA", "AC", "WA", "AC"]
    assert server.rows("SELECT count(*) FROM judgement") == [(4,)]
    assert user.look("/live/board") == board
    assert all(word in board[1] for word in ("Paused", "frozen", "? 4"))


def test_stopping_answers_whoever_waits_for_a_verdict(event, serve):
    event.problem([SAMPLE], limits={"time": "60s"})
    server = serve(event)
    user = server.contestant("memo")
    number = user.submit_shell(SLOW)
    with contextlib.closing(HTTPConnection("127.0.0.1", server.port)) as waiting:
        waiting.request("GET", f"/client/submissions/{number}", headers=user.headers)
        user.get("/board")  # Once this is answered, the server has read the other too.
        server.process.terminate()
        assert waiting.getresponse().status == 200
    assert server.process.wait() == 0
    assert server.rows("SELECT * FROM judgement") == []


def test_contestants_take_turns():
    waiting = [Submission(n, who, "sum") for n, who in enumerate("aaaabbc")]
    order = []

    def judge(submission):
        order.append(submission.contestant)
        waiting.remove(submission)

    queue = Queue(lambda: waiting, judge, pytest.fail)
    queue.start(lambda: 1)
    try:
        wait_until(lambda: not waiting)
    finally:
        queue.stop(lambda: None)
    assert "".join(order) == "abcabaa"


def test_builds_that_sleep_leave_a_slot_for_others(event, serve):
    event.problem([SAMPLE])
    server = serve(event, "--jobs", 2)
    sleeper, other = server.contestant("sleeps"), server.contestant("memo")
    for seconds in (50, 51):
        scripts = {"build": f"#!/bin/sh\nsleep {seconds}\n", "run": "#!/bin/sh\necho 3\n"}
        files = {name: base64.b64encode(text.encode()).decode() for name, text in scripts.items()}
        sleeper.submit("", files=files, is_folder=True)
    assert other.grade(other.submit_shell(RIGHT))["verdict"] == "AC"
    assert server.rows("SELECT submission FROM judgement") == [(3,)]


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs Linux")
def test_a_full_disk_is_refused_clearly_and_loses_nothing(event, serve):
    event.problem(CASES, title="Before")
    server = serve(event)
    user, organiser = server.contestant("memo"), server.organiser()
    user.grade(user.submit_shell(RIGHT))
    event.problem([SAMPLE], title="After")
    usual = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE)
    full = (event.root / ".judge/event.db-wal").stat().st_size
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (full, usual[1]))
    for refused in (
        user.send_program(WRONG, name="a.sh"),
        user.send_form("/questions", text="Why?"),
        organiser.send_form("/console/rejudge", problem="sum"),
    ):
        assert (refused.status_code, "Not saved" in refused.text) == (507, True)
    assert "is the disk full?" in server.log()
    assert "Before" in user.get("/problems/sum").text
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, usual)
    assert user.submit_shell(WRONG) == 2
    assert [user.grade(number)["verdict"] for number in (1, 2)] == ["AC", "WA"]


def test_a_broken_edit_leaves_the_last_good_version(event, serve):
    event.problem(CASES)
    server = serve(event)
    user, organiser = server.contestant("memo"), server.organiser()
    event.write("problems/sum/check.py", "raise ValueError('unfinished')")
    event.problem(CASES, checker={"program": "check.py"})
    assert "unfinished" in organiser.do("rejudge", problem="sum").text
    event.write("problems/sum/problem.yaml", "cases: [")
    assert "problem.yaml:" in organiser.do("rejudge", problem="sum").text
    assert user.grade(user.submit_shell(RIGHT))["passed"] == 2
    server.kill()
    event.write(".judge/problems/.DS_Store", "")
    server.start()
    assert "last good version" in server.log()
    assert user.grade(user.submit_shell(RIGHT))["passed"] == 2
    event.problem([SAMPLE, ("1 1", "0")])
    organiser.do("rejudge", problem="sum")
    assert [user.grade(number)["verdict"] for number in (1, 2)] == ["WA", "WA"]
    assert "Changed by the last rejudge: 2" in organiser.get("/console").text


@pytest.fixture(scope="module")
def shared(tmp_path_factory):
    event = EventFolder(tmp_path_factory.mktemp("event"))
    event.problem([SAMPLE], limits={"time": "60s"})
    with Server(event, "--jobs", 1) as server:
        yield server


def test_a_second_serve_is_refused(shared):
    assert "already running" in shared.event.judge("serve", "--port", 0, status=2).stderr
    assert shared.stranger().get("/board").status_code == 200


def test_oversized_and_misnamed_uploads_are_refused(shared):
    user = shared.contestant("brute")
    assert user.send_program("#" * (MIB + 1)).status_code == 413
    many = {f"{n}.sh": "eA==" for n in range(201)}
    assert user.send_program("", files=many, is_folder=True).status_code == 413
    page = user.send_form("/problems/sum/submit", {"files": ("a.sh", b"#" * 5 * MIB)})
    assert (page.status_code, "<h1>" in page.text, "at most" in page.text) == (413, True, True)
    endless = user.post("/client/submissions", content=iter([b" " * MIB] * 5))
    assert endless.status_code == 413
    for name in ("../a.sh", "/a.sh", "a/b.sh", "a\n.sh", ""):
        assert user.send_program(RIGHT, name=name).status_code == 400
    assert user.send_program(" ").status_code == 400
    assert user.send_program(RIGHT, outputs=["3", "4"]).status_code == 400
    assert user.post("/client/submissions", content=b"{").status_code == 400
    assert "There are no submissions yet" in user.get("/").text


def test_a_refused_hand_in_changes_nothing(shared):
    organiser = shared.organiser()
    assert organiser.hand_in("sieve", "").status_code == 400
    assert organiser.hand_in("sieve", RIGHT, minute=500).status_code == 400
    assert "sieve" not in organiser.get("/board").text


def test_rates_are_limited_for_each_contestant(shared):
    user = shared.contestant("greedy")
    statuses = [user.post("/client/submissions", json={}).status_code for _ in range(61)]
    assert statuses == [400] * 60 + [429]
    assert shared.contestant("bisect").post("/client/submissions", json={}).status_code == 400


def test_the_waiting_limit_leaves_rejudges_out(shared):
    user = shared.contestant("memo")
    for _ in range(30):
        user.submit_shell(SLOW)
    assert "30 submissions waiting" in user.send_program(SLOW, name="a.sh").text
    shared.organiser().do("rejudge", problem="sum")
    assert user.send_program(SLOW, name="a.sh").status_code == 200


def test_guessing_the_join_code_is_limited(event, serve):
    event.problem()
    stranger = serve(event).stranger()
    assert [stranger.get(f"/join/{n}").status_code for n in range(31)] == [404] * 30 + [429]


def test_a_newer_or_damaged_database_is_refused_and_left_alone(event):
    event.problem()
    path = event.root / ".judge/event.db"
    EventStore.open(path).close()
    sound = path.read_bytes()
    with contextlib.closing(sqlite3.connect(path)) as database:
        database.execute("PRAGMA user_version = 999")
    with pytest.raises(InputError, match="newer version"):
        EventStore.open(path)
    for content in (b"not a database" * 99, sound[:8192], sound[:4096].ljust(len(sound), b"\xff")):
        path.write_bytes(content)
        with pytest.raises(InputError, match="restore the file"):
            EventStore.open(path)
        assert path.read_bytes() == content
    assert "event.db" in event.judge("serve", "--port", 0, status=2).stderr
