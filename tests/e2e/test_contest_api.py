"""The Contest API, as a scoreboard tool meets it."""

import contextlib
import io
import json
import re
import secrets
import zipfile
from datetime import UTC, datetime, timedelta

import pytest
from support import SUM, wait_until

from judge.core.text.names import label
from judge.server.contest_api.values import as_id, reltime

ID = r"[A-Za-z0-9_]([A-Za-z0-9_.-]{0,34}[A-Za-z0-9_-])?"
TIME = r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{3}\+00:00"
RELTIME = r"(0|[1-9]\d*):[0-5]\d:[0-5]\d\.\d{3}"
WRONG = "print(3)\n"
CASES = ({"input": "1 2", "expected": "3", "sample": True}, ("2 2", "4"))
SINGLE = ("contest", "state")


class Reader:
    def __init__(self, server, *, is_organiser=False):
        self.client = server.stranger()
        self.client.base_url = f"{server.url}/api/contests/event/"
        self.client.follow_redirects = False
        if is_organiser:
            self.client.auth = ("anyone", server.organiser_url.rpartition("/")[2])

    def __call__(self, path):
        return self.client.get(path).raise_for_status().json()

    def status(self, path):
        response = self.client.get(path)
        assert response.json()["code"] == response.status_code
        return response.status_code

    def verdicts(self):
        return {j["id"]: j["judgement_type_id"] for j in self("judgements")}

    def everything(self):
        """Each object by type and id, once its form has been checked against `access`."""
        found = {}
        for endpoint in self("access")["endpoints"]:
            kind = endpoint["type"]
            if kind not in ("scoreboard", "event-feed"):
                got = self("" if kind == "contest" else kind)
                for each in [got] if kind in SINGLE else got:
                    assert sorted(each) == sorted(endpoint["properties"])
                    found[kind, None if kind in SINGLE else each["id"]] = each
        for each in found.values():
            check_values(each, found)
        return found

    @contextlib.contextmanager
    def feed(self):
        with self.client.stream("GET", "event-feed") as response:
            assert response.headers["content-type"] == "application/x-ndjson"
            yield Feed(response.iter_lines())


def check_values(each, found):
    for name, value in each.items():
        if name == "id":
            assert re.fullmatch(ID, value)
        elif name.endswith("_id"):
            assert (f"{name[:-3].replace('_', '-')}s", value) in found
        elif value and name.endswith(("contest_time", "duration")):
            assert re.fullmatch(RELTIME, value)
        elif value and name in ("time", "start_time", "end_time", "started", "finalized"):
            assert re.fullmatch(TIME, value)


class Feed:
    def __init__(self, lines):
        self.lines, self.objects = lines, {}

    def catch_up(self, wanted):
        """The events that lead to these objects."""
        events, silences = [], 0
        while self.objects != wanted:
            if not (line := next(self.lines)):
                silences += 1
                assert silences < 10, self.objects
                continue
            events.append(event := json.loads(line))
            self.objects[event["type"], event["id"]] = event["data"]
            if event["data"] is None:
                del self.objects[event["type"], event["id"]]
        return events


def minutes_ago(minutes):
    return (datetime.now(UTC) - timedelta(minutes=minutes)).isoformat(timespec="seconds")


def hand_in(organiser, name, source, minute, problem="sum"):
    fields = {"name": name, "problem": problem, "minute": minute, "key": secrets.token_hex(8)}
    organiser.do("hand-in", files={"files": ("a.py", source)}, **fields)


def test_an_icpc_event_from_before_the_start_to_the_thaw(event, serve):
    event.problem(CASES)
    event.problem(CASES, slug="warm")
    rules = "{scoring: icpc, start: manual, duration: 60m, freeze: 60m, warmup: [warm]}"
    event.write("event.yaml", rules)
    server = serve(event)
    organiser, ann, bob = server.organiser(), server.contestant("Ann"), server.contestant("Bob")
    public, jury = Reader(server), Reader(server, is_organiser=True)
    ann.grade(ann.submit(SUM, "warm"))

    assert [p["id"] for p in jury("problems")] == ["sum"]
    assert "sum" not in json.dumps([*public.everything().values(), public("scoreboard")])
    assert public.status("problems/sum") == 404
    assert not any(public("state").values())

    with public.feed() as feed:
        feed.catch_up(public.everything())
        organiser.do("clock", action="start")
        bob.grade(bob.submit(WRONG))
        ann.grade(ann.submit(SUM))
        organiser.do("clock", action="end")
        bob.grade(bob.submit(SUM))  # Late.
        events = feed.catch_up(public.everything())
        assert "judgements" not in {e["type"] for e in events}
        assert next(feed.lines) == ""  # A keep-alive, and nothing else.

        assert [s["id"] for s in public("submissions")] == ["2", "3"]
        assert jury.verdicts() == {"2-1": "WA", "3-1": "AC"}
        assert public.verdicts() == {}
        assert public.status("judgements/3-1") == 404
        right, wrong = public("scoreboard")["rows"]
        assert right | {"team_id": "2"} == wrong
        assert right["problems"] == [
            {"problem_id": "sum", "num_judged": 0, "num_pending": 1, "solved": False}
        ]
        assert [award["team_ids"] for award in public("awards")] == [[], []]
        assert [award["team_ids"] for award in jury("awards")] == [["1"], ["1"]]
        assert public("state")["finalized"] is None
        state = jury.everything()["state", None]
        assert state["started"] < state["frozen"] < state["ended"] < state["finalized"]
        assert (state["started"], state["thawed"]) == (jury("")["start_time"], None)

        organiser.do("reveal", all="1")
        assert feed.catch_up(public.everything())[-1]["data"]["thawed"] > state["ended"]
        assert public.verdicts() == jury.verdicts()
        assert public("state") == jury("state")

        organiser.do("rejudge", submission="3")
        organiser.do("remove", contestant="2")
        wait_until(lambda: public.verdicts() == {"3-2": "AC"})
        gone = {(e["type"], e["id"]) for e in feed.catch_up(public.everything()) if not e["data"]}
        assert gone >= {("judgements", "3-1"), ("submissions", "2"), ("teams", "2")}


def test_penalties_filters_files_and_refusals(event, serve):
    event.problem(CASES)
    rules = f"scoring: icpc\nstart: {minutes_ago(56)}\nduration: 60m\nfreeze: 10m"
    event.write("event.yaml", rules)
    server = serve(event)
    organiser, public = server.organiser(), Reader(server)
    jury = Reader(server, is_organiser=True)
    for entry in (("Zed", WRONG, 10), ("Zed", SUM, 25), ("Émile", SUM, 45), ("Ann", SUM, 55)):
        hand_in(organiser, *entry)
    wait_until(lambda: len(jury.verdicts()) == 4)

    assert list(public.verdicts()) == ["1-1", "2-1", "3-1"]
    rows = public("scoreboard/")["rows"]
    assert [(row["rank"], row["team_id"]) for row in rows] == [(1, "1"), (2, "2"), (3, "3")]
    assert rows[0]["score"] == {"num_solved": 1, "total_time": 45, "time": 25}
    assert rows[0]["problems"] == [
        {"problem_id": "sum", "num_judged": 2, "num_pending": 0, "solved": True, "time": 25}
    ]
    assert rows[2]["score"] == {"num_solved": 0, "total_time": 0}

    assert [s["id"] for s in public("submissions?team_id=1&problem_id=sum")] == ["1", "2"]
    assert public("submissions?team_id=1&problem_id=other") == public("submissions?team_id=") == []
    assert len(public("teams?organization_id=")) == 3

    api = f"{server.url}/api"
    assert public(api)["version"] == "2023-06"
    assert public(f"{api}/contests/") == [public("")]
    files = f"{api}/{jury('submissions/2')['files'][0]['href']}"
    assert zipfile.ZipFile(io.BytesIO(jury.client.get(files).content)).read("a.py") == SUM.encode()
    assert not {"files", "entry_point"} & set(public("submissions/2"))
    assert public.status(files) == 401
    assert public.status("event-feed?since_token=1") == 400
    assert public.status("scoreboard?group_id=1") == 400
    for path in ("teams/9", "nothing", "submissions/x/files", f"{api}/contests/other"):
        assert jury.status(path) == 404
    assert jury.client.post("teams").json()["code"] == 405
    refused = public.client.get("teams", auth=("admin", "wrong"))
    assert refused.status_code == 401
    assert refused.headers["www-authenticate"].startswith("Basic")
    assert refused.headers["access-control-allow-origin"] == "*"


def test_points_make_a_score_contest(event, serve):
    event.problem(CASES, slug="足し算")
    event.write("event.yaml", f"scoring: points\nstart: {minutes_ago(8)}")
    server = serve(event)
    organiser, public = server.organiser(), Reader(server)
    for name in ("Zed", "Émile"):
        hand_in(organiser, name, WRONG, 7, "足し算")
    wait_until(lambda: len(public.verdicts()) == 2)

    found = public.everything()
    assert found["contest", None]["scoreboard_type"] == "score"
    assert "penalty_time" not in found["contest", None]
    assert found["judgements", "1-1"]["score"] == 50
    assert found["judgement-types", found["judgements", "1-1"]["judgement_type_id"]]["solved"]
    (problem,), rows = public("problems"), public("scoreboard")["rows"]
    assert [(row["rank"], row["team_id"]) for row in rows] == [(1, "2"), (1, "1")]
    assert rows[0]["score"] == {"score": 50, "time": 7}
    assert rows[0]["problems"] == [
        {"problem_id": problem["id"], "num_judged": 1, "num_pending": 0, "score": 50, "time": 7}
    ]


def test_a_casual_event_has_no_penalty_and_counts_what_the_board_counts(event, serve):
    event.problem(CASES)
    event.write("event.yaml", "languages: {rare: {suffixes: [.rare], run: [no-such-program]}}")
    server = serve(event)
    memo, brute, public = server.contestant("memo"), server.contestant("brute"), Reader(server)
    for source, more in ((SUM, {"name": "a.rare"}), (WRONG, {}), (SUM, {})):
        memo.grade(memo.submit(source, **more))
    brute.grade(brute.submit(SUM, name="a.rare", outputs=["3"]))

    assert public.verdicts() == {"1-1": "CE", "2-1": "WA", "3-1": "AC", "4-1": "AC"}
    assert public.everything()["contest", None]["penalty_time"] == 0
    rows = public("scoreboard")["rows"]
    assert [(row["rank"], row["score"]["num_solved"]) for row in rows] == [(1, 1), (1, 1)]
    assert rows[1]["score"]["total_time"] < 20
    assert public("awards/winner")["team_ids"] == ["2", "1"]


@pytest.mark.parametrize(
    ("seconds", "text"),
    [
        (59.9999, "0:00:59.999"),
        (1.001, "0:00:01.001"),
        (-30, "-0:00:30.000"),
        (9e4, "25:00:00.000"),
    ],
)
def test_reltime(seconds, text):
    assert reltime(seconds) == text


def test_any_name_gives_an_id_of_its_own():
    names = ("c++", "c##", "-a", "a.", "和", "差", "x" * 22, "x" * 80)
    assert len(set(map(as_id, names))) == len(names)
    for name in names:
        assert re.fullmatch(ID, as_id(name))
        assert re.fullmatch(ID, f"first-to-solve-{as_id(name)}")


def test_labels_go_on_after_z():
    assert [label(n) for n in (1, 26, 27, 53)] == ["A", "Z", "AA", "BA"]
