"""A setter who types only inputs, and a program that keeps state between cases."""

import json

import pytest
from support import need

from judge.authoring.answers import batches_of
from judge.authoring.stress import open_stress
from judge.event.graders import open_grader
from judge.spec.event import load_event

SPEC = """\
io: lines
references: [a.sh, b.sh]
cases:
  # The first is in the statement.
  - {input: 1 2, sample: true}
  - input: 0 0  # prints nothing
  - {input: 2 2, expected: 4}
"""
SUM = 'while read a b; do s=$((a + b)); echo "${s#0}"; done\n'


@pytest.fixture
def spec(event):
    for name in ("a.sh", "b.sh"):
        event.write(f"problems/sum/{name}", SUM)
    return event.write("problems/sum/problem.yaml", SPEC.replace("0 0 ", '"0 0"'))


def answers(event):
    return [case.as_pair()[1] for case in load_event(event.root).problem("sum").cases]


def test_the_references_fill_in_answers_and_renew_only_those(event, spec):
    said = event.judge("verify", status=2).stderr
    assert "problem.yaml:5: the case has no answer yet" in said
    assert "`judge generate sum`" in said
    assert '0: "1 2" → "3"' in event.judge("generate", "sum", "--jobs", 2, status=0).stdout
    assert answers(event) == ["3", "", "4"]

    spec.write_text(spec.read_text().replace("1 2", "5 2"))
    event.write("problems/sum/a.sh", SUM.replace("#0", ""))
    before, said = spec.read_text(), event.judge("generate", "sum", status=1).stderr
    assert "problem.yaml:6: b.sh disagrees with a.sh on case 1" in said
    assert "a.sh: 0\n  b.sh: (empty)" in said
    assert spec.read_text() == before

    event.write("problems/sum/b.sh", SUM.replace("#0", ""))
    assert '→ "0" (was "")' in event.judge("generate", "sum", "--jobs", 1, status=0).stdout
    assert answers(event) == ["7", "0", "4"]
    assert "  - {input: 2 2, expected: 4}\n" in spec.read_text()


def test_a_miscalculated_answer_stops_generate_and_both_values_are_shown(event, spec):
    spec.write_text(before := spec.read_text().replace("expected: 4", "expected: 5"))
    said = event.judge("generate", "sum", status=1).stderr
    assert "problem.yaml:7: a.sh gets WA on case 2" in said
    assert "Typed answer: 5\n  a.sh: 4" in said
    assert spec.read_text() == before
    event.problem([("2 2", "5")], references=["a.sh"])
    assert "Expected: 5\n         a.sh: 4" in event.judge("verify", status=1).stdout


def test_a_reference_may_be_only_a_function(event):
    event.write("problems/sum/a.py", "def solve(src):\n    return src[::-1]\n")
    event.problem([{"input": "abc", "sample": True}], io="lines", references=["a.py"])
    assert "rest on a.py alone" in event.judge("generate", "sum", status=0).stderr
    assert answers(event) == ["cba"]


@pytest.fixture
def generated(event, spec):
    event.write("problems/sum/make.sh", "echo $(($1 * 3 + 4)) $(($1 + 5))")
    event.write("problems/sum/valid.sh", 'read a b; [ -n "$b" ] && ((a > 0 && b > 0)) && exit 42')
    event.problem(io="lines", references=["a.sh"], generator="make.sh", validator="valid.sh")


def test_state_that_a_called_function_keeps_is_found(event, generated):
    source = "seen = []\ndef solve(s):\n  seen.extend(s.split())\n  return sum(map(int, seen))"
    assert search(event, source, name="x.py").case.as_pair() == ("1 1\n1 1", "2\n2")


NEVER_RESETS = "while read a b; do s=$((s + a + b)); echo $s; done"


def test_stress_finds_shrinks_and_saves_state_that_is_carried(event, generated):
    event.write("keeps.sh", NEVER_RESETS)
    arguments = ("--json", "--save", "--seconds", 60, "--jobs", 2)
    found = json.loads(event.judge("stress", "sum", "keeps.sh", *arguments, status=1).stdout)
    shown = [found[key] for key in ("input", "expected", "output", "cases")]
    assert shown == ["1 1\n1 1", "2\n2", "2\n4", 2]
    assert answers(event) == ["3", "2", "2"]


def search(event, source, seconds=60, name="x.sh", **options):
    need("bash")
    loaded = load_event(event.root)
    problem, program = loaded.problem("sum"), loaded.program(event.write(name, source))
    with (
        open_grader(loaded, None, False, lambda _: None) as grader,
        open_stress(grader.builder, problem, batches_of(problem, None, None)) as stress,
    ):
        return stress.search(program, seconds, shrinking_s=60, **options)


def test_a_fault_that_needs_an_input_twice_is_found(event, generated):
    stale = (
        'while read a b; do [ "$a $b" = "$last" ] && echo 0 || echo $((a + b)); last="$a $b"; done'
    )
    assert search(event, stale).case.as_pair() == ("1 1\n1 1", "2\n2")


def test_no_line_of_a_hint_is_a_secret(event, generated):
    secrets = ("7 6", "1 1")  # The first seed's input, and where shrinking would end.
    found = search(event, NEVER_RESETS, is_secret=lambda text: text.strip() in secrets)
    assert len(found.cases) == 2
    assert set(found.case.as_pair()[0].split("\n")).isdisjoint(secrets)


def test_a_program_that_reads_one_line_is_not_blamed(event, generated):
    """Grading gives it a process for each case, and accepts it."""
    assert search(event, "read a b; echo $((a + b))", seconds=0) == 1
