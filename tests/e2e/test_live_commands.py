"""A whole event from the command line."""

import contextlib
import json
import os
import re
import select
import socket
import socketserver
import threading
import zipfile

from support import EventFolder, verdicts
from support.serving import CASES, RIGHT, WRONG


@contextlib.contextmanager
def lossy_proxy(port, losses):
    """Passes every request on, but loses the answer to one that starts with `losses[0]`."""

    class Relay(socketserver.BaseRequestHandler):
        def handle(self):
            with contextlib.suppress(OSError), socket.create_connection(("127.0.0.1", port)) as far:
                near, asked = self.request, b""
                while data := (ready := select.select([near, far], [], [])[0][0]).recv(65536):
                    if ready is near:
                        asked += data
                    elif losses and asked.startswith(losses[0]):
                        del losses[0]
                        return
                    (far if ready is near else near).sendall(data)

    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), Relay) as proxy:
        threading.Thread(target=proxy.serve_forever, args=[0.05]).start()
        try:
            yield f"http://127.0.0.1:{proxy.server_address[1]}"
        finally:
            proxy.shutdown()


def submit(folder, name, source, *options, status):
    folder.write(name, source)
    done = folder.judge("submit", "sum", name, "--wait", "--json", *options, status=status)
    return json.loads(done.stdout)


def test_a_whole_event(event, serve, tmp_path):
    event.write("event.yaml", "{start: manual, duration: 1h, warmup: [warm]}")
    event.problem(CASES, "warm")
    event.problem([CASES[0], ("20 98765432100", "98765432120")])
    server = serve(event)
    organiser = server.organiser()
    memo, brute, sieve, spare = (EventFolder(tmp_path / name) for name in "abcd")

    joined = memo.judge("join", server.join_url, "--name", "memo", status=0).stdout
    assert [path.name for path in memo.root.glob("problems/*")] == ["warm"]
    assert "taken" in brute.judge("join", server.join_url, "--name", "Memo", status=2).stderr
    organiser.do("clock", action="start")
    own_file = memo.write("problems/warm/mine.sh", RIGHT)
    memo.judge("join", status=0)
    assert own_file.exists()

    server.kill()
    assert verdicts(memo.test("a.sh", RIGHT)) == ["AC"]
    server.start()
    grade = submit(memo, "a.sh", "echo 3", status=1)
    assert verdicts(grade) == ["AC", "WA"]
    assert "987654321" not in json.dumps(grade["cases"][1])
    spare.judge("join", re.search(r"\S+/resume/\S+", joined)[0], status=0)
    assert submit(spare, "a.sh", RIGHT, status=0)["submission"] == "memo.sh"

    losses = [b"POST /join", b"POST /client", b"POST /client"]
    with lossy_proxy(server.port, losses) as url:
        brute.judge("join", server.join_url.replace(server.url, url), "--name", "brute", status=0)
        assert submit(brute, "a.sh", WRONG, status=1)["verdict"] == "WA"
    assert not losses
    assert server.rows("SELECT contestant FROM submission") == [(1,), (1,), (2,)]

    sieve.judge("join", server.join_url, "--name", "sieve", status=0)
    grade = submit(sieve, "a.unknown", RIGHT, "--run", "sh a.unknown", status=0)
    assert (verdicts(grade), grade["self_reported"]) == (["AC", "SKIP"], True)
    organiser.do("clock", action="end")
    assert submit(spare, "a.sh", WRONG, status=1)["late"]
    organiser.do("present")

    grades = {name: grade["verdict"] for name, grade in event.grade("--quick").items()}
    assert grades == {"memo.sh": "AC", "brute.sh": "WA", "sieve.unknown": "AC"}
    event.judge("publish", "site", "--quick", status=0)
    site = b"".join(p.read_bytes() for p in event.root.glob("site/**/*") if p.is_file())
    assert (b"self-reported" in site, b"98765432100" in site) == (True, False)

    event.write("problems/sum/problem.yaml", "cases: [")
    event.judge("archive", tmp_path / "event.zip", status=0)
    with zipfile.ZipFile(tmp_path / "event.zip") as packed:
        packed.extractall(tmp_path / "unzipped")
    again = serve(EventFolder(tmp_path / "unzipped")).organiser()
    assert again.look("/live/board") == organiser.look("/live/board")
    assert again.get("/results/index.html").status_code == 200


def test_a_wait_that_was_cut_short_does_not_submit_again(event, serve, tmp_path):
    event.problem(CASES, limits={"time": "60s"})
    server, memo = serve(event), EventFolder(tmp_path / "memo")
    memo.judge("join", server.join_url, "--name", "memo", status=0)
    memo.write("a.sh", "sleep 60")
    waiting = memo.start("submit", "sum", "a.sh", "--wait")
    assert "#1" in waiting.stdout.readline()
    waiting.terminate()
    waiting.communicate()
    receipts = [memo.judge("submit", "sum", "a.sh", "--json", status=0).stdout for _ in range(2)]
    assert [json.loads(receipt)["id"] for receipt in receipts] == [1, 2]


def test_a_contestant_tests_with_the_events_languages_and_none_of_its_paths(event, serve, tmp_path):
    for machine in ("host", "home"):
        tool = EventFolder(tmp_path / machine).write("toy", '#!/bin/sh\necho "$ANSWER"\n')
        tool.chmod(0o755)
    host = tmp_path / "host"
    toy = {"suffixes": [".toy"], "run": [f"{host}/toy", f"-I{host}/lib"], "reads": [str(host)]}
    toy["env"] = {"ANSWER": "3", "TOY_HOME": str(host)}
    languages = {"toy": toy, "python": {"run": "{python} -O {source}"}}
    event.write("event.yaml", json.dumps({"languages": languages}))
    event.problem([CASES[0]])
    path = f"{tmp_path / 'home'}{os.pathsep}{os.environ['PATH']}"
    memo = EventFolder(tmp_path / "memo", env=os.environ | {"PATH": path})
    memo.judge("join", serve(event).join_url, "--name", "memo", status=0)
    for name, source in (("a.py", "print(0 if __debug__ else 3)"), ("a.toy", "x")):
        assert memo.test(name, source)["verdict"] == "AC"
        assert submit(memo, name, source, status=0)["verdict"] == "AC"
    assert str(tmp_path) not in (memo.root / ".judge/languages.json").read_text()
    memo.write("event.yaml", "languages: {toy: {env: {ANSWER: 4}}}")
    assert memo.test("a.toy", None)["verdict"] == "WA"
