"""Hints from a real service. The budgets are set here, so a slow machine changes nothing."""

import contextlib
import shutil

import pytest
from support import ROOT, wait_until
from support.serving import RIGHT, SAMPLE

from judge.contest.model import Upload
from judge.core.listener import Listener
from judge.core.program import SourceFile
from judge.event import hints, intake
from judge.event.graders import open_grader
from judge.event.service import open_service
from judge.spec.event import load_event

BINGO = "tetromino-bingo"
ONE_DIGIT = b"read a b; echo $((a % 10 + b))\n"


@contextlib.contextmanager
def asking(folder, slug, file, warn=pytest.fail):
    """A function that asks for the hint of this program, and waits for it."""
    event = load_event(folder.root)
    with (
        open_grader(event, None, False, lambda _: None) as grader,
        open_service(event, grader, Listener(warn)) as service,
    ):
        service.start(1)
        who, problem = service.store.join("lookup", "t" * 32), service.version(slug).problem
        number = intake.take(service, who, problem, Upload((file,)), "key").id
        wait_until(lambda: service.store.state.submissions[number].judgement, 120)
        sent = service.store.state.submissions[number]

        def ask():
            service.hints.ask(sent, problem, lambda: None)
            wait_until(lambda: service.hints.of(sent).has_ended, 300)
            return service.hints.of(sent)

        yield ask


def test_the_hint_for_a_missing_orientation_is_the_calls_and_one_card(event, monkeypatch):
    monkeypatch.setattr(hints, "SEARCH_S", 120)
    monkeypatch.setattr(hints, "SHRINKING_S", 120)
    folder = shutil.copytree(ROOT / "problems" / BINGO, event.root / "problems" / BINGO)
    source = (ROOT / "submissions" / BINGO / "lookup_missing_one.py").read_bytes()
    with asking(event, BINGO, SourceFile("a.py", source)) as ask:
        hint = ask()
        assert ask() is hint
    calls, card = hint.input.split("\n")
    assert (calls.count(","), card.count("/")) == (98, 4)
    failure = hint.result.failure
    assert (failure.expected, failure.output[:3]) == ("I:1,L:0,O:0,S:0,T:0", "I:0")
    assert b"<svg" in hint.figure
    cases = "".join(path.read_text() for path in folder.glob("cases/*"))
    assert calls not in cases and card not in cases


def sum_with(event, generator):
    event.problem((SAMPLE, ("20 22", "42")), generator="make.sh", references=["right.sh"])
    event.write("problems/sum/make.sh", generator)
    event.write("problems/sum/right.sh", RIGHT)
    return event, "sum", SourceFile("a.sh", ONE_DIGIT)


@pytest.mark.parametrize("generator", ["echo 3 4\n", "echo 20 22\n"])
def test_finding_only_a_hidden_case_reads_as_finding_nothing(event, monkeypatch, generator):
    monkeypatch.setattr(hints, "SEARCH_S", 0)
    with asking(*sum_with(event, generator)) as ask:
        hint = ask()
    assert (hint.input, hint.result) == ("", None)
    assert "No failing input was found to show you. Inputs tried: 1." in str(hint.message)


def test_the_seed_is_out_of_generates_reach_and_the_same_after_a_restart(event, monkeypatch):
    monkeypatch.setattr(hints, "SEARCH_S", 0)
    found = []
    for _ in range(2):
        with asking(*sum_with(event, 'echo "$1 0"\n')) as ask:
            found.append(int(ask().input.split()[0]))
    assert 2**30 <= found[0] == found[1] < 2**31


def test_a_broken_generator_is_the_judges_fault_and_only_the_organiser_reads_why(event):
    warnings = []
    with asking(*sum_with(event, "echo setters-words >&2; exit 1\n"), warnings.append) as ask:
        first, second = ask(), ask()
    assert first is not second and "not to blame" in str(second.message)
    assert "setters-words" in warnings[0] and "setters-words" not in repr(first)


def test_the_hint_for_state_that_is_carried_is_two_lines(event, monkeypatch):
    monkeypatch.setattr(hints, "SEARCH_S", 0)
    sum_with(event, "echo 3 4\n")
    event.problem(
        (SAMPLE, ("20 22", "42")), io="lines", generator="make.sh", references=["right.sh"]
    )
    never_resets = b"while read a b; do s=$((s + a + b)); echo $s; done\n"
    with asking(event, "sum", SourceFile("a.sh", never_resets)) as ask:
        hint = ask()
    failure = hint.result.failure
    assert (hint.input, failure.expected, failure.output) == ("3 4\n3 4", "7\n7", "7\n14")
    assert "keeps something from one case to the next" in str(failure.message)
