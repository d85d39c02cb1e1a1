"""The console's routes and database, with a stand-in for running programs."""

import contextlib
import html
import os
import random
import re

import pytest
from starlette.testclient import TestClient
from support import EventFolder
from support.grading import StandInExecutor

from judge.core.listener import Listener
from judge.core.results import CaseResult, Grade, Verdict
from judge.event.console.undo import can_undo
from judge.event.jobs import job_for
from judge.event.queue import STUCK_S, Queue
from judge.event.service import open_service
from judge.grading.grader import Grader
from judge.programs.builder import Builder
from judge.sandbox.sandbox import Sandbox
from judge.sandbox.unconfined import Unconfined
from judge.server.app import make_app
from judge.spec.event import load_event
from judge.store.cache import Cache
from judge.store.events import EventStore


class Lookup(StandInExecutor):
    """An executor for programs that are only a list of the answers that they know."""

    sandbox_name = "lookup"

    def run(self, job, emit):
        known = job.source.files[0].data.decode().split()
        verdicts = ("AC" if c.expected.text.strip() in known else "WA" for c in job.problem.cases)
        cases = tuple(CaseResult(str(n), Verdict(v)) for n, v in enumerate(verdicts))
        return Grade(job.problem.slug, job.source.name, job.role, "python", cases)


class Console(contextlib.ExitStack):
    def __init__(self, folder):
        super().__init__()
        self.folder, self.now, self.deferred = folder, 2e9, []
        folder.write("event.yaml", "{start: manual, duration: 1h, freeze: 15m, scoring: points}")
        self.write_answers("a", "b")
        self.restart()
        self.do("clock", action="start")

    def write_answers(self, *answers):
        self.folder.problem([(each, each) for each in answers])

    def restart(self):
        self.close()
        cache = self.enter_context(contextlib.closing(Cache(self.folder.root / "c", pytest.fail)))
        grader = Grader(Builder(Sandbox(Unconfined())), cache, Lookup())
        event, quiet = load_event(self.folder.root), Listener(lambda _: None)
        self.service = self.enter_context(open_service(event, grader, quiet, lambda: self.now))
        self.service.queue.defer = lambda _, work: self.deferred.append(work)
        self.web = self.enter_context(TestClient(make_app(self.service, ""), "http://localhost"))
        page = self.web.get(f"/organiser/{self.service.organiser_token}").text
        self.csrf = re.search(r'name="csrf" value="(\w+)"', page)[1]

    def do(self, name, /, status=200, files=None, **fields):
        """The text of the page that follows."""
        answer = self.web.post(f"/console/{name}", data={"csrf": self.csrf, **fields}, files=files)
        assert answer.status_code == status, text_of(answer)
        return text_of(answer)

    def ask(self, name, /, **fields):
        before = self.service.store.state
        said = self.do(name, ask="", **fields)
        assert self.service.store.state is before
        return said

    def undo(self, back=0, **more):
        return self.do("undo", entry=len(self.service.store.state.log) - back, **more)

    def page(self, path):
        return text_of(self.web.get(path))

    def enter(self, name, source, **more):
        self.do("hand-in", name=name, problem="sum", files={"files": ("a.py", source)}, **more)
        self.judge()

    def judge(self):
        for each in self.service.contest.waiting():
            self.service.judge(each)

    def run_trial(self):
        while self.deferred:
            self.deferred.pop()()
        return re.search(r'name="trial" value="(.*?)"', self.web.get("/console/trial").text)[1]

    def scores(self, public=False):
        return {r.name: r.score for r in self.service.contest.scoreboard(public=public).standings()}


def text_of(response):
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", response.text)).split())


@pytest.fixture
def console(tmp_path):
    with Console(EventFolder(tmp_path / "event")) as opened:
        yield opened


def test_a_change_of_the_clock_is_previewed_and_can_be_undone_after_a_restart(console):
    console.now += 600
    said = console.ask("clock", action="extend", minutes=100)
    assert "2:30:00 will be left" in said
    assert "Now 0:50:00 is left. The board will freeze with 0:15:00 left." in said
    assert "frozen at once" in console.ask("clock", action="set", minutes=10)
    console.do("clock", action="extend", minutes=100)
    console.restart()
    assert "0:50:00 will be left" in console.undo(ask="")
    console.undo()
    assert console.service.contest.clock.left(console.now) == 3000
    assert "Add 100 min. undone" in console.page("/console/log")


def test_an_undo_waits_for_the_later_change_to_be_undone(console):
    console.do("clock", action="pause")
    console.do("announce", text="Lunch")
    console.do("clock", action="end")
    assert "undo that first" in console.undo(2, status=409)
    assert "Pause the clock. changed since" in console.page("/console/log")
    console.undo()
    console.undo(3)
    assert console.service.contest.phase == "running"
    assert "Lunch" in console.page("/board")


def test_time_that_is_added_after_the_end_or_the_reveal_has_a_freeze(console):
    console.do("clock", action="end")
    console.do("clock", action="extend", minutes=10)
    console.now += 60
    console.enter("memo", "a b")
    assert console.scores(public=True) == {"memo": 0}

    console.now += 600
    assert "everyone will see" in console.ask("reveal", all="")
    console.do("reveal", all="")
    console.undo()
    assert console.scores(public=True) == {"memo": 0}
    console.do("reveal", all="")
    console.enter("greedy", "a b")
    said = console.ask("clock", action="extend", minutes=5)
    assert "Late submissions that will now count: 1." in said
    assert "greedy 2 → 1" in said
    console.now += 1
    console.do("clock", action="extend", minutes=5)
    extension = len(console.service.store.state.log)
    console.enter("sieve", "a b")
    assert console.scores(public=True) == {"memo": 100, "greedy": 100, "sieve": 0}
    console.do("undo", entry=extension)
    assert console.scores(public=True) == {"memo": 100, "greedy": 0, "sieve": 0}


def test_a_correction_keeps_its_audience(console):
    console.enter("memo", "a")
    for question in ("Sorted?", "Mine?"):
        console.service.store.post(console.now, 1, question)
    console.do("answer", message=1, text="Yse", public="")
    console.do("answer", message=2, text="Secert")
    console.do("announce", text="Lnuch")
    for number, text in enumerate(("Yes", "Secret", "Lunch"), 1):
        console.do("answer", message=number, text=text)

    def on_board():
        return re.findall("Yes|Secret|Lunch|Lnuch", console.page("/board"))

    assert sorted(set(on_board())) == ["Lunch", "Yes"]
    console.do("answer", message=1, retract="")
    assert "Questions: 1" in console.do("answer", message=3, retract="")
    assert on_board() == []
    console.undo()
    console.undo(2)
    assert sorted(set(on_board())) == ["Lunch", "Yes"]


def test_a_file_for_a_misspelt_name_is_confirmed_and_can_be_taken_back(console):
    console.enter("greedy", "a")
    said = console.ask("hand-in", name="gredy", problem="sum", files={"files": ("a.py", "a b")})
    assert "a new contestant will join and be ranked. Did you mean greedy?" in said
    console.enter("gredy", "a b")
    assert console.scores() == {"gredy": 100, "greedy": 50}
    console.undo()
    assert console.scores() == {"greedy": 50}
    console.do("reassign", submission=2, contestant=1, problem="sum")
    console.do("withdraw", submission=2, restore="")
    assert console.scores() == {"greedy": 100}


@pytest.mark.parametrize(
    ("score", "status", "points"),
    [("", 200, 0), ("12.5", 200, 12.5), ("101", 400, 50), ("1e9", 400, 50), ("-1", 400, 50)],
)
def test_an_overrules_points(console, score, status, points):
    console.enter("memo", "a")
    console.do("overrule", status, submission=1, verdict="WA", score=score, reason="A lookup.")
    assert console.scores() == {"memo": points}


def test_a_rejudge_counts_only_once_applied_and_as_its_preview_said(console):
    for name, source in (("memo", "a b"), ("greedy", "a c d"), ("sieve", "a b"), ("scan", "a")):
        console.enter(name, source)
    console.do("overrule", submission=3, verdict="AC", reason="By the jury.")
    before = console.scores()
    console.write_answers("a", "b", "c", "d")
    assert "0 of 4" in console.do("rejudge", problem="sum", trial="")
    trial = console.run_trial()
    console.enter("late", "c")
    said = console.page("/console/trial")
    assert "Results that would change: 3." in said
    assert "WA 1/2 · 50 points → WA 3/4 · 75 points" in said
    assert "judged afterwards: 1." in said
    assert "greedy 3 → 2 memo 1 → 3" in said
    assert "awaits your decision" in said
    assert console.scores() == before | {"late": 0}

    for _ in range(2):
        console.do("decide", trial=trial, key="once")
    assert console.scores() == {"sieve": 100, "greedy": 75, "memo": 50, "scan": 25, "late": 0}
    console.judge()
    assert "Changed by the last rejudge: 4" in console.page("/console")

    # What comes in meanwhile has to meet the old cases after an undo.
    console.enter("later", "a b")
    console.undo(1)
    console.judge()
    assert console.scores() == before | {"late": 0, "later": 100}
    assert "Changed by the last rejudge: 4" not in console.page("/console")


def test_only_the_last_rejudge_is_listed_as_such(console):
    console.enter("memo", "a b")
    console.enter("greedy", "a")
    console.write_answers("a", "c")
    console.do("rejudge", problem="sum")
    console.judge()
    assert "Changed by the last rejudge: 1" in console.page("/console")
    console.do("rejudge", submission=2)
    console.judge()
    assert "Changed by the last rejudge" not in console.page("/console")


def test_a_preview_that_is_discarded_or_out_of_date_changes_nothing(console):
    console.enter("memo", "a b")
    console.write_answers("c")
    console.do("rejudge", problem="sum", trial="")
    console.do("decide", trial=(trial := console.run_trial()), discard="")
    console.do("decide", 409, trial=trial)
    assert console.scores() == {"memo": 100}
    console.do("rejudge", submission=1, trial="")
    trial = console.run_trial()
    console.do("rejudge", problem="sum")
    assert "out of date" in console.do("decide", 409, trial=trial)


def test_a_corrected_statement_rejudges_nothing(console):
    console.enter("memo", "a b")
    console.folder.write("problems/sum/statement.md", "Corrected")
    assert "nothing runs again" in console.do("rejudge", problem="sum", trial="")
    console.do("decide", trial=console.run_trial())
    assert "Corrected" in console.page("/problems/sum")
    assert console.service.store.state.submissions[1].round == 1


def test_submissions_are_filtered_searched_and_paged(console):
    for number in range(60):
        console.enter(
            "総当たり" if number % 20 == 0 else "memo", f"a {'b' * (number % 2)} {number}"
        )
    console.do("withdraw", submission=2)

    def found(query):
        page = console.web.get(f"/console/submissions?{query}").text
        return [int(number) for number in re.findall(r'href="/submissions/(\d+)"', page)]

    assert found("") + found("page=2") == list(range(60, 0, -1))
    assert found("page=99") == found("page=2")
    assert found("page=²") == found("page=0") == found("")
    assert found("search=当た") == [41, 21, 1]
    assert found("search=%23７") == found("search=7") == [7]
    assert found("search=MEMO&state=WA") == [n for n in range(59, 0, -2) if n % 20 != 1]
    assert found("state=withdrawn&problem=sum&language=python") == [2]
    assert found("language=ruby") == found("problem=other") == found("state=late") == []
    assert "?search=memo&amp;page=2" in console.web.get("/console/submissions?search=memo").text


def test_a_queue_that_does_not_move_is_shown_as_stuck(console):
    service = console.service
    service.queue = Queue(lambda: service.contest.waiting(), None, None, lambda: console.now)
    console.do("hand-in", name="memo", problem="sum", files={"files": ("a.py", "a")})
    assert "stuck" not in console.page("/console/log")
    console.now += STUCK_S + 1
    assert "The queue is stuck" in console.page("/console/log")
    console.judge()
    assert "Nothing needs you" in console.page("/console/log")


@pytest.mark.parametrize("opened", [{"all": ""}, {}])
def test_undoing_the_end_hides_new_work_whatever_was_revealed(console, opened):
    console.now += 46 * 60
    console.enter("memo", "a")
    console.now += 1
    console.do("clock", action="end")
    ended = len(console.service.store.state.log)
    console.do("reveal", **opened)
    if opened:
        console.do("present")
    console.now += 1
    console.do("undo", entry=ended)
    console.enter("memo", "a b")
    assert console.scores(public=True) == {"memo": 50 if opened else 0}
    assert console.web.get("/results/index.html").status_code == 404


def test_an_undo_brings_back_no_verdict_from_replaced_cases(console):
    console.folder.problem([("z", "z")], "other")
    console.do("rejudge", problem="other")
    console.enter("memo", "a b")
    console.do("reassign", submission=1, contestant=1, problem="other")
    console.judge()
    console.write_answers("a", "c")
    console.do("rejudge", problem="sum")
    assert "will be judged again" in console.undo(1, ask="")
    console.undo(1)
    console.judge()
    assert console.scores() == {"memo": 50}


def test_an_overrule_can_be_undone_after_its_problems_rejudge_was(console):
    console.write_answers("a", "c")
    console.do("rejudge", problem="sum")
    console.enter("memo", "a b")
    console.do("overrule", submission=1, verdict="WA", reason="A lookup.")
    for back in (2, 1):
        console.undo(back)
        console.judge()
        assert console.scores() == {"memo": 0 if back == 2 else 100}


def test_an_undo_says_whom_it_removes_and_what_it_keeps(console):
    console.do("invite", names="memo\ngreedy")
    console.enter("memo", "a b")
    assert "will be removed, and leave the standings: memo, greedy" in console.undo(1, ask="")
    assert "keep their times" in console.undo(2, ask="")


def test_a_name_that_an_undo_left_behind_can_be_used_again(console):
    console.enter("memo", "z")
    console.undo()
    console.enter("memo", "a b")
    assert console.scores() == {"memo": 100}
    console.do("withdraw", submission=2)
    console.do("remove", contestant=1)
    assert "People page" in console.do(
        "hand-in", 409, {"files": ("a.py", "a")}, name="memo", problem="sum"
    )


def test_the_latest_answer_is_on_the_board_and_stays_within_reach(console):
    console.enter("memo", "a")
    console.service.store.post(console.now, 1, "Early?")
    for number in range(3):
        console.do("announce", text=f"Notice {number}")
    console.do("answer", message=1, text="At last", public="")
    console.do("remove", contestant=1)
    assert "At last" in console.page("/board")
    assert "Early?" in console.page("/console")


def test_a_half_written_problem_stops_neither_a_restart_nor_the_rest(console):
    console.enter("memo", "a b")
    half = console.folder.write("problems/half/problem.yaml", "cases: [")
    console.restart()
    assert "Broken problems: 1" in console.page("/console")
    assert console.scores() == {"memo": 100}
    assert "problem.yaml:" in console.do("rejudge", 409, problem="half", trial="")
    half.unlink()
    half.parent.rmdir()
    assert "Nothing needs you" in console.page("/console")


def test_less_time_than_the_freeze_is_said_to_freeze_all_of_it(console):
    console.undo()
    assert "freeze with 0:10:00 left" in console.ask("clock", action="set", minutes=10)
    console.do("clock", action="set", minutes=10)
    assert "freeze with 0:15:00 left" in console.ask("clock", action="set", minutes=100)


def test_an_overrule_that_a_rejudge_carried_forward_can_be_undone(console):
    console.enter("memo", "a")
    console.do("overrule", submission=1, verdict="AC", reason="By the jury.")
    console.write_answers("a", "b", "c", "d")
    console.do("rejudge", problem="sum")
    console.judge()
    console.undo(1)
    console.judge()
    assert console.scores() == {"memo": 25}


def test_a_rejudge_that_a_restart_made_is_in_the_log(console):
    console.enter("memo", "a b")
    console.write_answers("c")
    console.folder.problem([("z", "z")], "other")
    console.restart()
    console.judge()
    assert console.scores() == {"memo": 0}
    assert "Rejudge sum at the server's start" in console.page("/console")
    console.undo()
    assert console.scores() == {"memo": 100}
    assert console.service.contest.problems == ("other", "sum")


def test_no_step_of_the_reveal_comes_back_while_people_are_solving(console):
    console.now += 3601
    console.do("reveal", all="")
    console.do("reveal", back="")
    console.do("clock", action="set", minutes=10)
    console.enter("memo", "a b")
    console.now += 60
    console.undo(2, status=409)
    assert console.scores(public=True) == {"memo": 0}


@pytest.mark.parametrize("seed", range(int(os.environ.get("JUDGE_SEEDS", "6"))))
def test_undoing_in_any_order_leaves_true_verdicts_and_a_tight_freeze(console, seed):
    dice, store = random.Random(seed), console.service.store
    console.folder.problem([("z", "z")], "other")
    console.do("rejudge", problem="other")
    for name in ("memo", "greedy"):
        console.enter(name, "a b")

    def anything():
        number, slug = dice.choice([*store.state.submissions]), dice.choice(["sum", "sum", "other"])
        program = {"files": ("a.py", dice.choice("ab"))}
        log = [*store.state.log.values()][4:]
        open_entries = [entry.id for entry in log if can_undo(entry, store.state)]
        return dice.choice(
            [
                ("clock", {"action": dice.choice(["end", "end", "set"]), "minutes": 10}),
                ("reveal", dice.choice([{}, {"all": ""}, {"back": ""}])),
                *[("hand-in", {"name": "memo", "problem": slug, "files": program})] * 2,
                ("overrule", {"submission": number, "verdict": "TLE", "reason": "Slow."}),
                ("reassign", {"submission": number, "contestant": 2, "problem": slug}),
                ("rejudge", dice.choice([{"submission": number}, {"problem": "sum"}])),
                ("rejudge", {"problem": "sum"}),
                *[("undo", {"entry": dice.choice(open_entries[-3:] or [0])})]
                * 3
                * bool(open_entries),
            ]
        )

    for _ in range(50):
        console.now += 30
        console.write_answers(*dice.choice("ab"))
        (name, fields), before = anything(), console.service.contest
        files, data = fields.pop("files", None), fields | {"csrf": console.csrf}
        answer = console.web.post(
            f"/console/{name}", data=data, files=files, follow_redirects=False
        )
        assert answer.status_code in (303, 404, 409)
        if dice.random() < 0.7:
            console.judge()
        contest = console.service.contest
        for each in contest.active(contest.state.submissions):
            if each.judgement:
                job = job_for(store, each, console.service.version(each.problem).problem, ())
                assert each.verdict == ("TLE" if each.overrule else Lookup().run(job, None).verdict)
        if contest.phase != "ended":
            assert (contest.state.settings.revealed, contest.state.settings.thawed_at) == ((), None)
        if name == "undo" and before.is_frozen and contest.is_frozen:
            assert contest.clock.freeze_at_s <= before.clock.freeze_at_s
    assert EventStore.snapshot(console.service.event.database).state == store.state
