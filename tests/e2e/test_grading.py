"""Protocols, checkers, the cache, and what a grade holds."""

import json
import os

import pytest
from support import SUM, need, verdicts
from support.languages import FAILS

THREE = [("1 2", "3"), ("2 2", "4"), ("5 5", "10")]


def test_results_json_keeps_its_contract(event):
    event.problem(THREE, references=["ref.py"])
    event.write("problems/sum/ref.py", SUM)
    event.write("submissions/sum/twice.py", "print(2 * int(input().split()[0]))")
    grades = event.grade()
    assert event.results()["format"] == 1
    assert [(g["role"], g["verdict"]) for g in grades.values()] == [
        ("reference", "AC"),
        ("contestant", "WA"),
    ]
    grade = grades["twice.py"]
    assert (grade["problem"], grade["language"], grade["passed"], grade["total"]) == (
        "sum",
        "python",
        2,
        3,
    )
    assert [case["name"] for case in grade["cases"]] == ["0", "1", "2"]
    assert grade["cpu_s"] == pytest.approx(sum(case["cpu_s"] for case in grade["cases"]))
    assert grade["wall_s"] == pytest.approx(sum(case["wall_s"] for case in grade["cases"]))
    assert grade["memory_bytes"] == max(case["memory_bytes"] for case in grade["cases"])
    assert [grade["cases"][0][key] for key in ("input", "expected", "output")] == ["1 2", "3", "2"]


def test_file_protocol_gives_the_input_three_ways(event):
    event.problem([("a", "a\na\na")], io="file")
    source = "import sys\nprint(open(sys.argv[1]).read() + open('data.txt').read() + input())"
    assert event.test("a.py", source)["verdict"] == "AC"


@pytest.mark.parametrize("jobs", ["1", "4"])
def test_cases_after_three_timeouts_are_skipped(event, jobs):
    event.problem([(n, "0") for n in "1011000"], limits={"time": "200ms"})
    grade = event.test("a.py", "n = int(input())\nwhile n: pass\nprint(0)", "--jobs", jobs)
    assert verdicts(grade) == ["TLE", "AC", "TLE", "TLE", "SKIP", "SKIP", "SKIP"]
    assert (grade["verdict"], grade["cases"][-1]["cpu_s"]) == ("TLE", None)


@pytest.mark.parametrize("io", ["stdin", "lines"])
@pytest.mark.parametrize("jobs", ["1", "4"])
def test_timeouts_give_up_only_their_own_group(event, io, jobs):
    groups = ["hard"] * 3 + ["easy", "hard", "easy"]
    cases = [{"input": str(int(g == "hard")), "expected": "0", "group": g} for g in groups]
    event.problem(cases, groups={"hard": 60, "easy": 40}, io=io, limits={"time": "200ms"})
    source = "while read n; do while [ $n = 1 ]; do :; done; echo 0; done"
    grade = event.test("a.sh", source, "--jobs", jobs)
    assert verdicts(grade) == ["TLE", "TLE", "TLE", "AC", "SKIP", "AC"]
    assert "A group's last cases were skipped" in grade["message"]


def test_a_missing_language_is_skipped_with_advice_and_the_rest_graded(event):
    event.problem()
    event.write("event.yaml", "languages: {ruby: {build: absent-ruby}}")
    for name, source in {"a.rb": "puts 3", "b.py": SUM, "c.unknown": "3"}.items():
        event.write(f"submissions/sum/{name}", source)
    grades = event.grade()
    assert [grade["verdict"] for grade in grades.values()] == ["SKIP", "AC", "SKIP"]
    assert "apt install ruby" in grades["a.rb"]["message"]
    assert "`.unknown`" in grades["c.unknown"]["message"]


@pytest.mark.parametrize("key", ["build", "run"])
def test_a_broken_toolchain_is_not_the_contestants_fault(event, key):
    event.problem()
    event.write("event.yaml", json.dumps({"languages": {"python": {key: FAILS}}}))
    grade = event.test("a.py", SUM)
    assert grade["verdict"] == "JE"
    assert "self-test" in grade["message"]


def test_a_compile_error_names_the_file_and_no_path(event):
    need("gcc")
    event.problem(THREE)
    grade = event.test("解答 1.c", "int main() { oops }")
    assert verdicts(grade) == ["CE"] * 3
    assert "解答 1.c:1:" in grade["message"]
    assert "/" not in grade["message"]


def test_a_checker_decides_and_explains(event):
    event.problem(THREE, checker={"program": "check.py"})
    event.write(
        "problems/sum/check.py",
        """
        import sys
        if int(input()) >= int(open(sys.argv[2]).read()): sys.exit(42)
        with open(sys.argv[3] + "judgemessage.txt", "w") as file:
            file.write("too small for " + open(sys.argv[1]).read())
        sys.exit(43)
        """,
    )
    grade = event.test("a.py", "print(5)")
    assert verdicts(grade) == ["AC", "AC", "WA"]
    assert grade["cases"][2]["message"] == "too small for 5 5"


@pytest.mark.parametrize(
    ("checker", "words"),
    [
        ("raise ValueError('oops')", "ValueError: oops"),
        ("import os; os.abort()", "signal 6"),
        ("pass", "status 0"),
        ("while True: pass", "time limit"),
        ("def", "cannot be built"),
    ],
)
def test_a_failing_checker_is_a_judge_error_and_others_are_still_judged(event, checker, words):
    event.problem(checker={"program": "check.py"})
    event.write("problems/sum/check.py", checker)
    event.problem(slug="sound")
    event.write("submissions/sum/a.py", SUM)
    event.write("submissions/sound/b.py", SUM)
    assert words in event.judge("grade", status=3).stderr
    assert [grade["verdict"] for grade in event.results()["grades"]] == ["AC", "JE"]


@pytest.mark.parametrize("io", ["stdin", "lines"])
def test_a_failing_checker_is_not_retried_for_ever(event, io):
    event.problem(THREE * 2, checker={"program": "check.py"}, io=io)
    event.write("problems/sum/check.py", "pass")
    grade = event.test("a.py", "import sys\nfor line in sys.stdin: print(3)")
    assert verdicts(grade) == ["JE"] * 3 + ["SKIP"] * 3
    assert not event.test("a.py", None)["cached"]


RANDOM = "import os, sys\nfor line in sys.stdin: print(os.urandom(8).hex())"


def outputs(grade):
    return [case["output"] for case in grade["cases"]]


@pytest.mark.parametrize("io", ["stdin", "lines"])
def test_nothing_changed_runs_nothing(event, io):
    event.problem(THREE, io=io)
    event.write("submissions/sum/a.py", RANDOM)
    first = event.grade()["a.py"]
    assert event.grade()["a.py"] == {**first, "cached": True}
    fresh = outputs(event.grade("--no-cache")["a.py"])
    assert outputs(first) != fresh == outputs(event.grade()["a.py"])


def test_a_changed_case_runs_alone(event):
    event.problem(THREE)
    before = outputs(event.test("a.py", RANDOM))
    event.problem([THREE[2], ("1 2", "other")])
    after = event.test("a.py", None)
    assert [case["name"] for case in after["cases"]] == ["0", "1"]
    assert outputs(after)[0] == before[2]
    assert outputs(after)[1] not in before


CHANGES = {
    "source": lambda event: event.write("a.py", RANDOM + "\n"),
    "limits": lambda event: event.problem(limits={"time": "3s"}, checker={"program": "c.py"}),
    "checker": lambda event: event.write("problems/sum/c.py", "exit(43)  # new"),
    "language": lambda event: event.write("event.yaml", "languages: {python: {env: {A: b}}}"),
}


@pytest.mark.parametrize("change", [*CHANGES, "sandbox"])
def test_a_change_is_not_served_from_the_cache(event, change):
    event.problem(checker={"program": "c.py"})
    event.write("problems/sum/c.py", "exit(43)")
    before = outputs(event.test("a.py", RANDOM))
    flags = ["--no-sandbox"] if change == "sandbox" else []
    CHANGES.get(change, id)(event)
    assert outputs(event.test("a.py", None, *flags)) != before


def test_a_new_toolchain_is_not_served_from_the_cache(event, tmp_path):
    event.problem()
    event.write("event.yaml", "languages: {toy: {suffixes: [.toy], run: toy}}")
    tool = tmp_path / "toy"
    env = {**os.environ, "PATH": f"{tmp_path}:{os.environ['PATH']}"}
    for answer, verdict in (("33", "WA"), ("3", "AC")):
        tool.write_text(f"#!/bin/sh\necho {answer}\n")
        tool.chmod(0o755)
        assert event.test("a.toy", "", env=env)["verdict"] == verdict


def test_a_timeout_is_not_cached(event):
    event.problem(limits={"time": "100ms"})
    assert event.test("a.py", "while True: pass")["verdict"] == "TLE"
    assert not event.test("a.py", None)["cached"]


def test_a_damaged_cache_is_made_anew(event):
    event.problem()
    event.write(".judge/cache.db", b"not a database" * 100)
    assert event.test("a.py", SUM)["verdict"] == "AC"
    assert event.test("a.py", SUM)["cached"]


def test_a_cache_that_is_damaged_in_the_middle_is_made_anew(event):
    event.problem([(f"{n} 0", str(n)) for n in range(60)])
    source = "read a b; echo $a"
    event.test("a.sh", source)
    sound = (event.root / ".judge/cache.db").read_bytes()
    event.write(".judge/cache.db", sound[:4096].ljust(len(sound), b"\xff"))
    assert "cache.db was damaged" in event.judge("test", "sum", "a.sh", status=0).stderr
    assert event.test("a.sh", source)["cached"]


def test_a_linked_submission_is_refused(event):
    event.problem(references=["ref.py"])
    reference = event.write("problems/sum/ref.py", SUM)
    (event.root / "submissions/sum/folder").mkdir(parents=True)
    (event.root / "submissions/sum/link.py").symlink_to(reference)
    (event.root / "submissions/sum/folder/main.py").symlink_to(reference)
    grades = event.grade()
    assert grades["link.py"]["verdict"] == grades["folder"]["verdict"] == "CE"
