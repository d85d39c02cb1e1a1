"""Every output states the standings that the room saw, whatever happens to the folder later."""

import contextlib
import re
import shutil
from datetime import UTC, datetime, timedelta
from fractions import Fraction

import pytest
from support import SUM, wait_until
from support.outputs import from_page, live_outputs, table, written_outputs
from support.serving import RIGHT, SAMPLE, WRONG

from judge.core.results import Overrule, Verdict
from judge.store.events import EventStore

THREE = (SAMPLE, ("2 1", "3"), ("20 22", "42"))
TWO_THIRDS = "echo 3\n"


def play(event, serve, scoring, tries):
    """An event that has ended, with everything judged. `sieve` joined and sent nothing."""
    start = (datetime.now(UTC) - timedelta(minutes=50)).isoformat()
    event.write("event.yaml", f"{{start: '{start}', duration: 1h, scoring: {scoring}}}")
    server = serve(event)
    organiser = server.organiser()
    server.contestant("sieve")
    for attempt in tries:
        organiser.hand_in(*attempt).raise_for_status()
    wait_until(lambda: "In the queue: 0" in organiser.get("/console").text)
    organiser.do("clock", action="end")
    organiser.do("present")
    return server, organiser


def write_outputs(event):
    """Returns what `publish` warned of."""
    event.judge("grade", "--quick", status=0)
    return event.judge("publish", "site", "--quick", status=0).stderr


def assert_all_say(event, organiser, scoring, standings):
    found = live_outputs(organiser, scoring) | written_outputs(event.root, scoring)
    assert found == dict.fromkeys(found, standings)


STANDINGS = {
    "casual": [(1, "memo", 2), (2, "brute", 0), (2, "sieve", 0)],
    "icpc": [(1, "memo", 2, 70), (2, "brute", 0, 0), (2, "sieve", 0, 0)],
    "points": [(1, "brute", 200), (1, "memo", 200), (3, "sieve", 0)],
}


@pytest.mark.parametrize("scoring", STANDINGS)
def test_every_output_names_the_same_winner(event, serve, scoring):
    for slug in "abc":
        event.problem(THREE, slug)
    event.write("submissions/a/example.sh", f"# expect: AC\n{RIGHT}")
    tries = [("memo", WRONG, 5, "a"), ("memo", RIGHT, 20, "a"), ("memo", RIGHT, 30, "b")]
    tries += [("brute", TWO_THIRDS, 10, slug) for slug in "abc"]
    _, organiser = play(event, serve, scoring, tries)
    event.write("submissions/c/latecomer.sh", RIGHT)
    event.problem([*THREE, ("1 1", "3")], "b")
    write_outputs(event)
    assert_all_say(event, organiser, scoring, STANDINGS[scoring])


ROOM = [(1, "memo", 1, 20), (2, "brute", 0, 0), (2, "sieve", 0, 0)]


@pytest.fixture
def ended(event, serve):
    """An `icpc` event whose server has stopped. Its standings are ROOM."""
    event.problem(THREE)
    server, _ = play(event, serve, "icpc", [("brute", TWO_THIRDS, 10), ("memo", RIGHT, 20)])
    server.kill()
    return server


def assert_written(event, standings, scoring="icpc"):
    found = written_outputs(event.root, scoring)
    assert found == dict.fromkeys(found, standings)


def add_to_event_yaml(event, keys):
    event.write("event.yaml", (event.root / "event.yaml").read_text()[:-1] + f", {keys}}}")


def site_text(event):
    return "".join(p.read_text("utf-8") for p in event.root.glob("site/**/*") if p.is_file())


def judgements(server):
    return server.rows("SELECT submission, round, verdict FROM judgement ORDER BY 1, 2")


def test_nothing_done_to_the_folder_after_the_end_changes_a_rank(event, ended):
    event.problem([SAMPLE, ("2 1", "3")], limits={"time": "1s"})  # Now brute would be right.
    event.write("submissions/sum/latecomer.py", SUM)
    event.judge("new", "next", status=0)
    add_to_event_yaml(event, "penalty: 5m, languages: {bash: {run: absent-shell}}")
    said = write_outputs(event)
    assert_written(event, ROOM)
    for news in (
        "problems/sum differs from the version in force in its cases, limits",
        "event.yaml differs from the rules in force in `penalty`",
        "problems/next was never opened",
        "late entries, shown but not ranked: sum/latecomer.py",
        "Bash is not installed here",
    ):
        assert news in said
    assert "scan.py" not in site_text(event)
    late = table((event.root / "site/index.html").read_text("utf-8"), "late-entries")
    assert [(row[0], *row[2].split()[:2]) for row in late[1:]] == [("latecomer", "AC", "late")]

    ended.start()
    assert all(news in ended.log() for news in ("This event has ended", "never opened", "differs"))
    organiser, latecomer = ended.organiser(), ended.contestant("latecomer")
    assert list(latecomer.get("/client/event").json()["problems"]) == ["sum"]
    assert "a new problem stays closed" in organiser.get("/console").text
    assert latecomer.get("/problems/next").status_code == 404
    assert organiser.send_form("/console/rejudge", problem="next").status_code == 409
    assert from_page(organiser.get("/board").text, "standings", "icpc")[0] == ROOM[0]
    assert judgements(ended) == [(1, 1, "WA"), (2, 1, "AC")]


@pytest.mark.parametrize("fate", ["broken", "deleted", "renamed"])
def test_a_problem_that_is_no_longer_there_is_published_from_its_copy(event, ended, fate):
    if fate == "broken":
        event.write("problems/sum/problem.yaml", "cases: [")
    else:
        target = {"deleted": event.root.parent / "bin", "renamed": event.root / "problems/total"}
        (event.root / "problems/sum").rename(target[fate])
    said = write_outputs(event)
    assert_written(event, ROOM)
    assert {"broken": "is broken", "deleted": "has gone", "renamed": "rename it back"}[fate] in said


def test_judge_rejudge_puts_the_files_in_force_and_lists_what_changed(event, ended):
    event.problem([SAMPLE, ("2 1", "3")])
    said = event.judge("rejudge", "sum", status=0).stdout
    for line in ("#1 brute, sum: WA → AC", "brute: rank 2 → 1", "memo: rank 1 → 2", "1 of 2"):
        assert line in said
    assert judgements(ended) == [(1, 1, "WA"), (1, 2, "AC"), (2, 1, "AC"), (2, 2, "AC")]
    assert "differs" not in write_outputs(event)
    ended.start()
    standings = [(1, "brute", 1, 10), (2, "memo", 1, 20), (3, "sieve", 0, 0)]
    assert_all_say(event, ended.organiser(), "icpc", standings)
    assert "stop it first" in event.judge("rejudge", status=2).stderr
    versions = ended.rows("SELECT DISTINCT problem_version FROM judgement")
    assert sorted(versions) == sorted((p.name,) for p in event.root.glob(".judge/problems/*"))
    assert len(versions) == 2


def test_a_rejudge_that_cannot_give_real_verdicts_changes_nothing(event, ended):
    event.write("problems/sum/check.py", "import sys; sys.exit(42 if input() == '3' else 1)")
    event.problem(THREE, checker={"program": "check.py"})
    assert "nothing was changed" in event.judge("rejudge", status=3).stderr
    event.problem(THREE)
    event.judge("new", "next", status=0)
    assert "never opened" in event.judge("rejudge", "next", status=2).stderr
    assert "did you mean `sum`?" in event.judge("rejudge", "sun", status=2).stderr
    add_to_event_yaml(event, "languages: {bash: {run: absent-shell}}")
    assert "nothing was changed" in event.judge("rejudge", status=2).stderr
    assert judgements(ended) == [(1, 1, "WA"), (2, 1, "AC")]


def test_every_kind_of_rejudge_runs_the_program_again(event, serve):
    event.problem([SAMPLE])
    server = serve(event)
    user, organiser = server.contestant("memo"), server.organiser()
    user.submit("import os; print(os.urandom(8).hex())")
    outputs = [user.grade(1)["cases"][0]["output"]]
    for what in ({"submission": 1}, {"problem": "sum"}):
        organiser.do("rejudge", **what)
        outputs.append(user.grade(1)["cases"][0]["output"])
    server.kill()
    event.judge("rejudge", status=0)
    server.start()
    outputs.append(user.grade(1)["cases"][0]["output"])
    assert len(set(outputs)) == len(judgements(server)) == 4


def test_a_restart_rejudges_only_for_what_decides_a_verdict(event, serve):
    path = event.problem(THREE)
    server = serve(event)
    user = server.contestant("memo")
    user.grade(user.submit(SUM))
    server.kill()
    event.write("problems/sum/.DS_Store", "x")
    event.write("problems/sum/scratch.txt", "x")
    path.write_text(f"# A comment.\n{path.read_text()}")
    server.start()
    assert len(list(event.root.glob(".judge/problems/*"))) == 1
    server.kill()
    event.write("problems/sum/statement.md", "Add them up.")
    server.start()
    assert "Add them up." in user.get("/problems/sum").text
    assert server.rows("SELECT round FROM submission") == [(1,)]
    server.kill()
    event.problem([*THREE, ("1 1", "3")])
    server.start()
    assert "being rejudged" in server.log()
    assert user.grade(1)["verdict"] == "WA"


def test_a_renamed_or_deleted_folder_loses_no_submission(event, serve):
    event.problem(THREE)
    event.problem([SAMPLE], "other")
    server = serve(event)
    user = server.contestant("memo")
    user.grade(user.submit(SUM))
    server.kill()
    (event.root / "problems/sum").rename(event.root / "problems/total")
    for command in (["serve", "--port", 0], ["rejudge"]):
        assert "rename it back to `sum`" in event.judge(*command, status=2).stderr
    shutil.rmtree(event.root / "problems/total")
    server.start()
    assert "problems/sum has gone" in server.log()
    assert from_page(user.get("/board").text, "standings", "casual") == [(1, "memo", 1)]
    server.kill()
    event.write("event.yaml", "problems: [other]")
    server.start()
    assert "the submissions to sum count for nothing" in server.log()
    assert "count for nothing" in write_outputs(event)
    assert from_page(user.get("/board").text, "standings", "casual") == [(1, "memo", 0)]
    assert_written(event, [(1, "memo", 0)], "casual")


@pytest.mark.parametrize("fate", ["emptied", "deleted"])
def test_a_lost_database_is_not_taken_for_a_new_event(event, ended, fate):
    database = event.root / ".judge/event.db"
    database.write_bytes(b"") if fate == "emptied" else database.unlink()
    for command in (["serve", "--port", 0], ["grade"], ["publish", "site"], ["rejudge"]):
        said = event.judge(*command, status=2).stderr
        assert all(words in said for words in ("event.db", "restore the file", "new event"))
    shutil.rmtree(event.root / ".judge")
    ended.start()
    assert from_page(ended.stranger().get("/board").text, "standings", "icpc") == []


def test_a_lost_copy_is_named_and_a_rejudge_replaces_it(event, ended):
    shutil.rmtree(event.root / ".judge/problems")
    for command in (["serve", "--port", 0], ["publish", "site"]):
        assert "`judge rejudge sum`" in event.judge(*command, status=2).stderr
    event.judge("rejudge", "sum", status=0)
    write_outputs(event)
    assert_written(event, ROOM)


def test_those_who_only_joined_are_the_rows_and_examples_are_none(event, serve):
    event.problem(references=["reference.py"])
    event.write("problems/sum/reference.py", SUM)
    event.write("submissions/sum/adds.py", f"# expect: AC\n{SUM}")
    server = serve(event)
    for name in ("brute", "memo", "sieve"):
        server.contestant(name)
    write_outputs(event)
    assert_written(event, [(1, name, 0) for name in ("brute", "memo", "sieve")], "casual")
    example = event.results()["grades"][1]
    assert (example["role"], example["example"], example["contestant"]) == (
        "contestant",
        True,
        None,
    )
    (_, row) = table((event.root / "site/index.html").read_text("utf-8"), "programs")
    assert ("reference.py" in row[1], "adds.py" in row[2]) == (True, True)


GROUPED = [
    {"input": f"{n} 0", "expected": str(n), "group": "easy" if n < 3 else "hard"} for n in range(4)
]


def test_the_site_shows_the_submission_that_scored(event, serve):
    event.problem(GROUPED, groups={"easy": 30, "hard": 70})
    tries = [("memo", "echo 3 # scored", 1), ("memo", "read a b; echo $((a % 3))", 2)]
    _, organiser = play(event, serve, "points", tries)
    write_outputs(event)
    assert_all_say(event, organiser, "points", [(1, "memo", 70), (2, "sieve", 0)])
    assert "# scored" in site_text(event)
    assert [grade["passed"] for grade in event.results()["grades"]] == [1]


def test_a_judge_error_behind_a_wrong_answer_reaches_the_organiser(event, serve):
    check = "import sys; sys.exit(1 if open(sys.argv[1]).read()[0] == '3' else 43)"
    event.write("problems/sum/check.py", check)
    event.problem(GROUPED, groups={"easy": 30, "hard": 70}, checker={"program": "check.py"})
    server = serve(event)
    user = server.contestant("memo")
    assert user.grade(user.submit(SUM))["verdict"] == "WA"
    assert "Judge errors and missing languages: 1" in server.organiser().get("/console").text
    wait_until(lambda: "submission 1 met a judge error" in server.log())
    assert "The judge failed on some cases" in user.get("/submissions/1").text
    assert "met a judge error" in event.judge("publish", "site", "--quick", status=3).stderr


def test_late_solves_and_warm_ups_are_labelled_and_counted_apart(event, serve):
    event.problem(THREE)
    event.problem(THREE, "warm")
    tries = [("memo", RIGHT, 5), ("brute", WRONG, 5), ("brute", RIGHT, 1, "warm")]
    _, organiser = play(event, serve, "casual, warmup: [warm]", tries)
    organiser.hand_in("brute", RIGHT).raise_for_status()
    wait_until(lambda: "In the queue: 0" in organiser.get("/console").text)
    write_outputs(event)
    page = (event.root / "site/index.html").read_text("utf-8")
    assert "Solved by 1 of 2 · Solved late: 1" in page
    head, _, brute, _ = table(page, "overview")
    assert (head[4], brute[:3]) == ("warm warm-up", ["2", "brute", "0"])
    assert re.fullmatch("WA Bash 0/3 ?AC late Bash .*", brute[3])
    assert (
        '"brute",0,"WA; AC (late)","AC (warm-up)"'
        in (event.root / "site/standings.csv").read_text()
    )


def test_an_overrule_and_a_withdrawal_show_their_reasons(event, ended):
    with contextlib.closing(EventStore.open(event.root / ".judge/event.db")) as store:
        store.overrule(1, Overrule(Verdict.AC, "The <third> case was unfair."), Fraction(100), 0)
        store.set_withdrawn(2, "It was the reference.")
    assert "stays AC, as it was overruled" in event.judge("rejudge", status=0).stdout
    write_outputs(event)
    ended.start()
    organiser = ended.organiser()
    standings = [(1, "brute", 1, 10), (2, "memo", 0, 0), (2, "sieve", 0, 0)]
    assert_all_say(event, organiser, "icpc", standings)
    for text in (site_text(event), organiser.get("/submissions/1").text):
        assert "overruled this verdict: The &lt;third&gt; case was unfair." in text
    assert "does not count: It was the reference." in organiser.get("/submissions/2").text
    (grade,) = event.results()["grades"]
    assert (grade["verdict"], grade["overruled"]) == ("AC", "The <third> case was unfair.")


@pytest.mark.parametrize(
    ("keys", "order"), [("{}", ["p1", "p2", "p10"]), ("problems: [p10, p1]", ["p10", "p1"])]
)
def test_problems_come_in_one_order(event, serve, keys, order):
    for slug in ("p1", "p2", "p10"):
        event.problem(THREE, slug)
    event.write("event.yaml", keys)
    server = serve(event)
    user = server.contestant("memo")
    user.grade(user.submit(SUM, "p1"))
    write_outputs(event)
    header = (event.root / "site/standings.csv").read_text("utf-8-sig").splitlines()[0]
    api = server.stranger().get("/api/contests/event/problems")
    found = [
        table(user.get("/board").text, "standings")[0][3:],
        table((event.root / "site/index.html").read_text("utf-8"), "overview")[0][3:],
        header.replace('"', "").split(",")[3:],
        list(user.get("/client/event").json()["problems"]),
        [problem["id"] for problem in api.json()],
    ]
    assert found == [order] * 5


def test_the_presentation_keeps_up_but_never_shows_what_was_not_chosen(event, serve):
    event.problem(THREE)
    event.write("event.yaml", "publish: {private_source: [brute]}")
    server = serve(event)
    organiser, memo, brute = server.organiser(), *map(server.contestant, ("memo", "brute"))
    memo.grade(memo.submit(SUM))
    organiser.do("present")
    brute.grade(brute.submit("print(0)"))
    assert "Solved by 1 of 2" in memo.get("/results/index.html").text

    def stops_it(action, /, **fields):
        organiser.do("present")
        assert memo.get("/results/index.html").status_code == 200
        organiser.do(action, **fields)
        return memo.get("/results/index.html").status_code == 404

    assert not stops_it("rename", contestant=1, name="table")
    assert stops_it("rename", contestant=2, name="search")
    event.problem(THREE, "second")
    assert stops_it("rejudge", problem="second")
    assert organiser.send_form("/console/rejudge", problem="second/").status_code == 400
    organiser.do("clock", action="end")
    assert stops_it("clock", action="extend", minutes=5)


def test_a_listed_problem_outlasts_its_folder(event, serve, tmp_path):
    event.problem(THREE)
    server, _ = play(event, serve, "icpc, problems: [sum]", [("memo", RIGHT, 20)])
    server.kill()
    shutil.rmtree(event.root / "problems")
    assert "problems/sum has gone" in write_outputs(event)
    event.judge("archive", tmp_path / "event.zip", status=0)
    event.judge("rejudge", status=0)
    server.start()
    assert_all_say(event, server.organiser(), "icpc", [(1, "memo", 1, 20), (2, "sieve", 0, 0)])


def test_a_rejudge_protects_a_removed_persons_verdict_too(event, ended):
    ended.start()
    for number in (2, 3):
        ended.organiser().do("remove", contestant=number)
    ended.kill()
    add_to_event_yaml(event, "languages: {bash: {run: absent-shell}}")
    assert "nothing was changed" in event.judge("rejudge", status=2).stderr


def test_the_console_does_not_rejudge_in_a_language_that_has_gone(event, ended):
    add_to_event_yaml(event, "languages: {bash: {run: absent-shell}}")
    ended.start()
    organiser = ended.organiser()
    assert "would lose their verdicts" in organiser.do("rejudge", problem="sum").text
    assert organiser.send_form("/console/rejudge", submission=2).status_code == 409
    assert ended.rows("SELECT round FROM submission") == [(1,), (1,)]


def test_a_rejudge_names_new_rules_and_refuses_the_next_events(event, serve):
    event.problem(THREE)
    server = serve(event)
    user = server.contestant("memo")
    user.grade(user.submit(SUM))
    server.kill()
    event.problem(slug="next")
    for keys in ("start: 2999-01-01 19:00", "problems: [next]"):
        event.write("event.yaml", keys)
        assert "judge init" in event.judge("rejudge", status=2).stderr
    event.write("event.yaml", "{scoring: points, problems: [sum]}")
    assert "a new `scoring`, `problems`" in event.judge("rejudge", status=0).stdout
    assert "has not ended" in write_outputs(event)
    assert_written(event, [(1, "memo", 100)], "points")
