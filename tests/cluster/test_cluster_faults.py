"""Losing a worker, the broker or the server costs time, and nothing else."""

import signal

import pytest
import redis
from support import SUM, pause, wait_until
from support.clustering import PASSWORD, Cluster
from support.languages import script

from judge.remote.roster import read_heartbeats


def slow(seconds, answer=3):
    return f"import time\ntime.sleep({seconds})\nprint({answer})"


class Room:
    def __init__(self, cluster, server):
        self.cluster, self.server, self.who = cluster, server, server.contestant("sleeper")
        self.redis = redis.Redis(port=cluster.port, host="127.0.0.1", password=PASSWORD)

    def wait_for_job_on(self, worker):
        def is_busy():
            return any(
                b.job and b.worker.endswith(f"-{worker.pid}") for b in read_heartbeats(self.redis)
            )

        wait_until(is_busy, 60)

    def judgements(self):
        for number in range(1, self.server.rows("SELECT count(*) FROM submission")[0][0] + 1):
            self.who.grade(number)
        return self.server.rows("SELECT submission, verdict FROM judgement ORDER BY submission")


@pytest.fixture
def room(tmp_path, event, gate, serve):
    """The gate has to be in event.yaml before the server reads it."""
    event.problem(limits={"time": "20s"})
    with Cluster(tmp_path) as cluster:
        event.popen["env"] = cluster.env
        yield Room(cluster, serve(event, "--broker", cluster.url))


def test_a_paused_workers_job_moves_and_its_late_result_is_ignored(room, gate):
    paused = room.cluster.worker("paused")
    room.who.submit(gate.before(SUM))
    room.wait_for_job_on(paused)
    pause(paused.pid)
    gate.open()
    other = room.cluster.worker("other")
    assert room.who.grade(1)["worker"].endswith(f"-{other.pid}")
    paused.send_signal(signal.SIGCONT)
    wait_until(lambda: "AC" in room.cluster.log("paused"))
    other.terminate()
    room.who.submit(slow(0, answer=4))
    assert room.judgements() == [(1, "AC"), (2, "WA")]
    assert room.who.grade(1)["worker"].endswith(f"-{other.pid}")


def test_a_killed_workers_job_runs_again_but_not_for_ever(room, gate):
    def kill_worker(name):
        room.wait_for_job_on(worker := room.cluster.worker(name))
        worker.kill()
        worker.wait()
        # Its heartbeat would lapse by itself; the test above waits for that.
        room.redis.delete(*room.redis.keys("judge:slot:*"))

    room.who.submit(gate.before(SUM))
    for name in "abc":
        kill_worker(name)
    assert room.who.grade(1)["verdict"] == "JE"
    room.who.submit(gate.before(SUM))
    kill_worker("d")
    gate.open()
    room.cluster.worker("last")
    assert room.judgements() == [(1, "JE"), (2, "AC")]


def test_a_long_job_is_not_taken_for_lost(room):
    organiser = room.server.organiser()
    assert "No worker is connected" in organiser.get("/console").text
    for name in "ab":
        room.cluster.worker(name)
    room.who.submit(slow(12))
    wait_until(lambda: "1 of 1 slots busy" in organiser.get("/console").text)
    assert room.judgements() == [(1, "AC")]
    assert wait_until(
        lambda: (heartbeats := read_heartbeats(room.redis)) and not any(b.job for b in heartbeats)
    )
    assert (room.cluster.log("a") + room.cluster.log("b")).count("AC") == 1


@pytest.mark.parametrize("victim", ["redis", "server"])
def test_a_restart_leaves_each_submission_one_right_verdict(room, gate, victim):
    worker = room.cluster.worker("only")
    for source in (gate.before(SUM), slow(0, answer=4), slow(0)):
        room.who.submit(source)
    room.wait_for_job_on(worker)
    if victim == "redis":
        room.cluster.redis.kill()
        room.cluster.redis.wait()
        gate.open()
        room.cluster.start_redis()
    else:
        room.server.kill()
        gate.open()
        room.server.start()
    assert room.judgements() == [(1, "AC"), (2, "WA"), (3, "AC")]
    assert PASSWORD not in room.server.log() + room.server.organiser().get("/console").text


def test_jobs_that_wait_for_a_worker_hold_up_no_others(tmp_path, event, serve):
    event.problem()
    event.write("event.yaml", "languages: {toy: {suffixes: [.toy], run: toy}}")
    tools = script(tmp_path / "tools/toy", "echo 3").parent
    with Cluster(tmp_path) as cluster:
        event.popen["env"], path = cluster.env, f"{tools}:{cluster.env['PATH']}"
        room = Room(cluster, serve(event, "--broker", cluster.url))
        cluster.worker("unconfined", "--no-sandbox", PATH=path)
        room.who.submit("toy", name="a.toy")
        wait_until(lambda: "no worker is taking toy jobs" in room.server.log())
        able = cluster.worker("able", PATH=path)
        assert room.who.grade(1)["verdict"] == "AC"
        able.terminate()
        able.wait()
        cluster.worker("plain")
        for _ in range(4):
            room.who.submit("toy", name="a.toy")
        assert room.who.grade(room.who.submit(slow(0)))["verdict"] == "AC"
        cluster.worker("able", PATH=path)
        assert room.judgements() == [(number, "AC") for number in range(1, 7)]
