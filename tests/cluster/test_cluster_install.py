"""`judge install` on a worker's machine, while the worker and the server run."""

from support import wait_until
from support.channel import Channel
from support.clustering import Cluster
from support.serving import Server


def test_a_worker_takes_up_what_was_skipped(tmp_path):
    with Channel() as channel, Cluster(tmp_path) as cluster:
        on_worker, event = channel.user(tmp_path / "far"), channel.user(tmp_path / "near")
        cluster.worker("worker", XDG_DATA_HOME=str(tmp_path / "far/.local/share"))
        event.problem()
        event.popen["env"] = cluster.env
        with Server(event, "--broker", cluster.url) as server:
            who = server.contestant("toy")
            number = who.submit("add", name="a.toy")
            assert "run this on one: judge install toy" in who.grade(number)["message"]
            on_worker.judge("install", "toy", status=0)
            wait_until(lambda: who.grade(number)["verdict"] == "AC")
