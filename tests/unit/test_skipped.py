"""What becomes of skipped submissions, with a stand-in for workers that run programs."""

import contextlib
from datetime import UTC, datetime

import pytest
from support import EventFolder
from support.grading import StandInExecutor

from judge.contest.model import Upload
from judge.core.listener import Listener
from judge.core.program import SourceFile
from judge.core.results import CaseResult, Grade, Overrule, Verdict
from judge.core.text.messages import Message
from judge.core.workers import WorkerStatus
from judge.event.console.actions import perform
from judge.event.console.undo import undo
from judge.event.service import open_service
from judge.grading.grader import Grader
from judge.programs.builder import Builder
from judge.programs.toolchain import NotInstalled
from judge.sandbox.sandbox import Sandbox
from judge.sandbox.unconfined import Unconfined
from judge.spec.event import load_event
from judge.store.cache import Cache

START = datetime(2030, 1, 1, tzinfo=UTC)


class Worker(StandInExecutor):
    """It says that it has the `listed` languages. A program's text is its verdict."""

    sandbox_name = "stand-in"
    listed = working = ("python",)

    def workers(self):
        return [WorkerStatus("one", "", "", 1, 0, 0, self.listed)]

    def run(self, job, emit):
        if (language := job.source.language.id) not in self.working:
            raise NotInstalled(Message.of("no-worker-has", language=language))
        cases = (CaseResult("0", Verdict(job.source.files[0].data.decode())),)
        return Grade(job.problem.slug, job.source.name, job.role, language, cases)


class Room(contextlib.ExitStack):
    def __init__(self, folder):
        super().__init__()
        self.folder, self.worker, self.now = folder, Worker(), START.timestamp()
        folder.write(
            "event.yaml",
            f"{{start: {START.isoformat()}, duration: 1h, freeze: 15m, scoring: icpc}}",
        )
        folder.problem()
        self.restart()

    def restart(self):
        self.close()
        cache = self.enter_context(contextlib.closing(Cache(self.folder.root / "c", pytest.fail)))
        grader = Grader(Builder(Sandbox(Unconfined())), cache, self.worker)
        event, quiet = load_event(self.folder.root), Listener(lambda _: None)
        self.service = self.enter_context(open_service(event, grader, quiet, lambda: self.now))
        self.store = self.service.store

    def submit(self, name, minute, language, verdict="AC"):
        file = SourceFile({"python": "a.py", "ruby": "a.rb"}[language], verdict.encode())
        who, upload = self.store.join(name, name).id, Upload((file,), False, None)
        self.store.submit(who, str(minute), "sum", language, upload, self.now, minute * 60)
        self.settle()

    def install_ruby(self):
        self.worker.listed = self.worker.working = ("python", "ruby")

    def settle(self):
        """Returns the verdicts, once whatever is due has been judged."""
        self.service.skipped.look()
        for each in self.service.contest.waiting():
            self.service.judge(each)
        self.service.skipped.look()
        return [each.verdict for each in self.store.state.submissions.values()]

    def board(self, public=False):
        rows = self.service.contest.scoreboard(public=public).standings()
        return [(row.name, row.solved, row.penalty, bool(row.firsts)) for row in rows]


@pytest.fixture
def room(tmp_path):
    with Room(EventFolder(tmp_path / "event")) as opened:
        yield opened


def test_they_keep_their_times_and_the_freeze_even_after_the_end(room):
    room.submit("memo", 5, "ruby")
    room.submit("greedy", 10, "python")
    room.submit("frozen", 50, "ruby")
    room.submit("late", 70, "ruby")
    assert room.board()[0] == ("greedy", 1, 10, True)
    (missing,) = room.service.skipped.missing
    assert (missing.name, missing.submissions, missing.command) == ("Ruby", 3, "judge install ruby")
    room.now += 2 * 3600
    room.install_ruby()
    room.restart()
    assert room.settle() == ["AC"] * 4 and not room.service.skipped.missing
    top = [("memo", 1, 5, True), ("greedy", 1, 10, False)]
    assert room.board() == [*top, ("frozen", 1, 50, False), ("late", 0, 0, False)]
    assert room.board(public=True) == [*top, ("frozen", 0, 0, False), ("late", 0, 0, False)]


def test_an_undo_keeps_them_skipped_for_good(room):
    room.submit("memo", 5, "ruby", "WA")
    room.install_ruby()
    assert room.settle() == ["WA"]
    (entry,) = room.store.state.log.values()
    perform(room.service, undo(room.service, entry))
    room.restart()
    assert room.settle() == ["SKIP"]


def test_what_the_organiser_decided_stands(room):
    room.submit("overruled", 5, "ruby")
    room.submit("withdrawn", 6, "ruby")
    room.store.overrule(1, Overrule(Verdict.WA, "by eye"), 0, room.now)
    room.store.set_withdrawn(2, "a test")
    room.install_ruby()
    assert room.settle() == ["WA", "SKIP"] and not room.store.state.log
    room.store.set_withdrawn(2, None)
    assert room.settle() == ["WA", "AC"]


def test_one_that_is_skipped_again_waits_for_another_change(room):
    room.submit("memo", 5, "ruby")
    room.worker.listed = ("python", "ruby")
    assert room.settle() == room.settle() == ["SKIP"]
    assert len(room.store.state.log) == 1
    room.worker.listed = ("python",)
    room.settle()
    room.install_ruby()
    assert room.settle() == ["AC"]
