"""A self-reported entry's language, from the contestant's command to every place that shows it."""

import json

from support import EventFolder, wait_until
from support.serving import CASES, RIGHT, Server

NAME = "<b>なでしこ"


def test_its_name_is_shown_everywhere(event, tmp_path):
    event.problem(CASES)
    with Server(event) as server:
        home = EventFolder(tmp_path / "home")
        home.judge("join", server.join_url, "--name", "memo", status=0)
        # The host has Bash, but the author says that this is something else.
        home.write("a.sh", RIGHT)
        command = ("submit", "sum", "a.sh", "--json", "--language", NAME)
        assert "add --run" in home.judge(*command, status=2).stderr
        receipt = json.loads(home.judge(*command, "--run", "sh a.sh", status=0).stdout)
        assert (receipt["language"], receipt["language_name"]) == (None, NAME)
        greedy, sieve = server.contestant("greedy"), server.contestant("sieve")
        greedy.submit("1", name="a.swift", outputs=["3"])
        sieve.send_form(
            "/problems/sum/submit", source="1", outputs="3", language_name=" Forth\n2012"
        )
        wait_until(lambda: len(server.rows("SELECT 1 FROM judgement")) == 3)
        for path in ("/", "/problems/sum", "/submissions/2"):
            assert "Swift" in greedy.get(path).text
        listed = server.organiser().get("/console/submissions").text
        for name in ("&lt;b&gt;なでしこ", "Swift", "Forth 2012"):
            assert f"<td>{name}</td>" in listed
    names = {
        grade["contestant"]: grade["language_name"] for grade in event.grade("--quick").values()
    }
    assert names == {"memo": NAME, "greedy": "Swift", "sieve": "Forth 2012"}
    for page in ("compare", "slides"):
        text = (event.root / f"results/problems/sum/{page}.html").read_text(encoding="utf-8")
        assert "Swift" in text and "&lt;b&gt;なでしこ" in text and NAME not in text
