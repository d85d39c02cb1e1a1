"""On a `lines` problem, one bad case costs that case alone."""

import pytest
from support import verdicts

CASES = [(str(n), str(n * n)) for n in range(6)]
FAULTS = {
    "crash": ("os._exit(1)", "RTE"),
    "crash after the answer": ("say(n * n); raise ValueError", "RTE"),
    "endless loop": ("while True: pass", "TLE"),
    "debug line before": ("say('debug')", "WA"),
    "debug line after": ("say(n * n); say('debug'); continue", "WA"),
    "missing answer": ("continue", "WA"),
    "early exit": ("sys.exit()", "WA"),
    "flood": ("while True: say('x' * 9999)", "OLE"),
}


def program(faults, flush=False):
    branches = "".join(f"    if n == {n}:\n        {fault}\n" for n, fault in faults.items())
    return (
        f"import os, sys\ndef say(x): print(x, flush={flush})\n"
        f"for n in map(int, sys.stdin):\n{branches}    say(n * n)\n"
    )


@pytest.fixture
def squares(event):
    event.problem(CASES, io="lines", limits={"time": "400ms"})
    return event


@pytest.mark.parametrize("flush", [False, True])
@pytest.mark.parametrize("fault", FAULTS)
def test_one_bad_case_costs_one_case(squares, fault, flush):
    code, verdict = FAULTS[fault]
    grade = squares.test("a.py", program({2: code}, flush))
    assert verdicts(grade) == ["AC", "AC", verdict, "AC", "AC", "AC"]


@pytest.mark.parametrize("position", [0, 5])
@pytest.mark.parametrize("fault", ["debug line after", "missing answer", "crash after the answer"])
def test_bad_case_at_either_end(squares, fault, position):
    code, verdict = FAULTS[fault]
    grade = squares.test("a.py", program({position: code}))
    assert verdicts(grade) == [verdict if n == position else "AC" for n in range(6)]


@pytest.mark.parametrize("stray", ["debug line before", "debug line after"])
def test_a_stray_line_and_a_missing_one_do_not_cancel(squares, stray):
    grade = squares.test("a.py", program({1: FAULTS[stray][0], 4: "continue"}))
    assert verdicts(grade) == ["AC", "WA", "AC", "AC", "WA", "AC"]


def test_an_earlier_wrong_answer_does_not_hide_a_shift(squares):
    grade = squares.test("a.py", program({0: "n = 7", 2: "say('debug')", 5: "continue"}))
    assert verdicts(grade) == ["WA", "AC", "WA", "AC", "AC", "WA"]


def test_a_wrong_case_shows_its_own_stderr(squares):
    source = (
        "import sys\nfor n in map(int, sys.stdin): print(n, file=sys.stderr); print(n * n % 25)"
    )
    case = squares.test("a.py", source)["cases"][5]
    assert (case["output"], case["stderr"], case["saw_other_cases"]) == ("0", "5", False)


def test_hiding_a_case_is_not_served_from_the_cache(event):
    def grade(is_sample):
        cases = [{"input": "open", "sample": True}, {"input": "xyzzy", "sample": is_sample}]
        event.problem([{**case, "expected": "-"} for case in cases], io="lines")
        source = (
            "import sys\nwords = sorted(sys.stdin.read().split())\nfor _ in words: print(words)"
        )
        return event.test("a.py", source)["cases"][0]

    assert not grade(is_sample=True)["saw_other_cases"]
    assert grade(is_sample=False)["saw_other_cases"]


def test_state_carried_between_cases_is_wrong(squares):
    source = "import sys\ntotal = 0\nfor n in map(int, sys.stdin):\n total += n * n; print(total)"
    grade = squares.test("a.py", source)
    assert verdicts(grade) == ["AC", "AC", "WA", "WA", "WA", "WA"]
    assert "keep state" in grade["cases"][2]["message"]
    assert grade["cases"][2]["saw_other_cases"]


def test_a_shared_process_has_no_time_for_each_case(squares):
    grade = squares.test("a.py", program({}))
    assert grade["verdict"] == "AC"
    assert grade["cpu_s"] > 0
    assert {case["cpu_s"] for case in grade["cases"]} == {None}


def test_the_time_limit_is_for_one_case(squares):
    slow = "import sys, time\nfor n in map(int, sys.stdin):\n"
    slow += (
        " end = time.process_time() + 0.1\n while time.process_time() < end: pass\n print(n * n)"
    )
    assert squares.test("a.py", slow)["verdict"] == "AC"


def test_empty_lines_are_cases_and_answers(event):
    event.problem([("", ""), ("a", "a"), ("", "")], io="lines")
    grade = event.test("a.py", "import sys\nsys.stdout.write(sys.stdin.read())")
    assert verdicts(grade) == ["AC"] * 3
    assert grade["cases"][0]["cpu_s"] is None
