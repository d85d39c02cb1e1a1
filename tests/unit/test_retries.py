"""A live submission that meets the machine's trouble is judged again, but not for ever."""

import contextlib

import pytest
from support import wait_until
from support.grading import StandInExecutor

from judge.contest.model import Upload
from judge.core.errors import JudgeError, MachineTrouble
from judge.core.listener import Listener
from judge.core.program import SourceFile
from judge.core.results import CaseResult, Grade, Verdict
from judge.event.intake import take
from judge.event.service import open_service
from judge.grading.grader import Grader
from judge.programs.builder import Builder
from judge.sandbox.sandbox import Sandbox
from judge.sandbox.unconfined import Unconfined
from judge.spec.event import load_event
from judge.store.cache import Cache


class FailingExecutor(StandInExecutor):
    sandbox_name = "failing"

    def __init__(self, error):
        self.error, self.runs = error, 0

    def run(self, job, emit):
        self.runs += 1
        if self.error:
            raise self.error
        return Grade("sum", job.source.name, job.role, "python", (CaseResult("0", Verdict.AC),))


@pytest.fixture
def serving(event, monkeypatch):
    monkeypatch.setattr("judge.event.retries.WAITS_S", (0.01, 0.01))
    monkeypatch.setattr("judge.grading.grader._PAUSES_S", (0, 0, 0))
    event.problem()

    @contextlib.contextmanager
    def start(executor, warnings):
        with contextlib.closing(Cache(event.root / "cache.db", pytest.fail)) as cache:
            grader = Grader(Builder(Sandbox(Unconfined())), cache, executor)
            listener = Listener(warnings.append)
            with open_service(load_event(event.root), grader, listener) as service:
                service.start(1)
                yield service

    return start


def submit(service):
    who, upload = service.store.join("sieve", "token"), Upload((SourceFile("a.py", b"pass"),))
    return take(service, who, service.version("sum").problem, upload, "key").id


@pytest.mark.parametrize("error", [MachineTrouble("no room"), OSError(24, "no room")])
def test_it_gives_up_and_tells_the_organiser_then_tries_again_at_the_next_start(serving, error):
    executor, warnings = FailingExecutor(error), []
    with serving(executor, warnings) as service:
        number = submit(service)
        wait_until(lambda: any("rejudge it in the console" in text for text in warnings))
        assert service.store.state.troubled == {number}
    assert executor.runs == 3 * 3
    assert ["no room" in text for text in warnings] == [True] * 3

    with serving(FailingExecutor(None), warnings) as service:
        wait_until(lambda: service.store.state.submissions[number].verdict == "AC")


def test_a_problems_own_fault_is_not_tried_again(serving):
    executor, warnings = FailingExecutor(JudgeError("the checker cannot be built")), []
    with serving(executor, warnings) as service:
        number = submit(service)
        wait_until(lambda: warnings)
    with serving(executor, warnings) as service:
        assert service.store.state.submissions[number].round == 1
    assert executor.runs == 1
    assert "judged again" not in warnings[0]
