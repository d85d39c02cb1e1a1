"""`judge test --run`: a program in any language, started by its author's own command."""

import json
import os
import signal

from support import processes_with, verdicts, wait_until

from judge.client import at_home
from judge.client.at_home import HomeCommand
from judge.grading.job import Job
from judge.spec.event import load_event

PROGRAM = """
    read a b
    case $a in
        crash) echo "no $WORD" >&2; exit 3;;
        flood) yes;;
        *) echo $((a + b + ONLINE_JUDGE - 1));;
    esac
"""


def test_each_case_gets_its_verdict_in_the_authors_folder_and_environment(event):
    cases = [("1 2", "3"), ("2 2", "5"), ("crash", "0"), ("flood", "0")]
    event.problem(cases, limits={"output": "64KiB"})
    event.write("a.swift", PROGRAM)
    command = ("test", "sum", "a.swift", "--json", "--run", "sh a.swift")
    done = event.judge(*command, status=1, env=os.environ | {"WORD": "luck"})
    grade = json.loads(done.stdout)
    assert (verdicts(grade), grade["language"]) == (["AC", "WA", "RTE", "OLE"], "Swift")
    assert grade["cases"][2]["stderr"] == "no luck"
    assert "outside the sandbox" in done.stderr


def test_the_problems_own_checker_decides_and_a_file_problem_names_its_file(event):
    event.write("problems/sum/odd.sh", "read n; exit $((43 - n % 2))")
    event.problem([("5", "1"), ("4", "1")], io="file", checker={"program": "odd.sh"})
    grade = event.test("a.cob", 'cat "$1"', "--run", "sh a.cob")
    assert verdicts(grade) == ["AC", "WA"]


def test_a_command_that_is_not_there_is_no_verdict(event):
    event.problem()
    event.write("a.cob", "1")
    said = event.judge("test", "sum", "a.cob", "--run", "cobb a.cob", status=2).stderr
    assert "cobb" in said and "not found" in said
    assert "--run" in event.judge("test", "sum", "a.cob", status=2).stderr


def test_an_endless_program_is_ended_with_its_children(event, monkeypatch, tmp_path):
    monkeypatch.setattr(at_home, "CASE_S", 0)
    event.problem([("1", "1"), ("2", "2")], limits={"time": "100ms"})
    loaded = load_event(event.root)
    job = Job(loaded.problem("sum"), loaded.program(event.write("a.cob", "1")))
    grade = HomeCommand(job.problem, f"sh -c 'sleep 600; :' {tmp_path}; :").grade(job, None)
    assert [case.verdict for case in grade.cases] == ["TLE", "SKIP"]
    wait_until(lambda: not processes_with(f"sleep 600; : {tmp_path}"))


def test_an_interrupt_ends_the_program_too(event):
    event.problem()
    event.write("a.cob", "touch started; sleep 600")
    marker = f"{event.root}/a.cob"
    with event.start("test", "sum", "a.cob", "--run", f"sh {marker}") as judge:
        wait_until((event.root / "started").exists)
        judge.send_signal(signal.SIGINT)
        judge.communicate()
    wait_until(lambda: not processes_with(marker))
