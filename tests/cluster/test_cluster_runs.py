"""With a broker, runs stay on the organiser's machine."""

from support import wait_until
from support.clustering import PASSWORD, Cluster
from support.serving import CASES, RIGHT


def test_a_run_needs_no_worker(tmp_path, event, serve, monkeypatch):
    monkeypatch.setenv("JUDGE_BROKER_PASSWORD", PASSWORD)
    event.problem(CASES)
    with Cluster(tmp_path) as cluster:
        memo = serve(event, "--broker", cluster.url).contestant("memo")
        number = memo.submit_shell(RIGHT)
        memo.send_form("/problems/sum/run", {"files": ("a.sh", RIGHT.encode())})
        wait_until(lambda: "1 of 1 samples pass" in memo.get("/problems/sum/run").text)
        assert memo.get(f"/client/submissions/{number}").json()["grade"] is None
