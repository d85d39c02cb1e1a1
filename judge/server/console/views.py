"""What the console shows."""

from dataclasses import dataclass

from judge.contest.contest import Contest
from judge.contest.model import Submission
from judge.core.text.messages import Message
from judge.core.text.names import natural_key
from judge.core.workers import WorkerStatus
from judge.event.retries import Setback
from judge.event.service import EventService
from judge.report.model import url_name
from judge.server.bar import ClockView
from judge.server.pages.views import SubmissionView, submission_views

_LISTED, _LISTED_TO_ACT_ON, _CAUSES = 15, 200, 3


@dataclass(frozen=True)
class Question:
    id: int
    asker: str
    question: str
    answer: str
    is_public: bool


@dataclass(frozen=True)
class Listing:
    """The first `rows` of `count` submissions."""

    id: str
    title: str
    count: int
    rows: list[SubmissionView]


@dataclass(frozen=True)
class ConsoleView:
    """The console's live region. Unanswered questions come first."""

    csrf: str
    clock: ClockView
    questions: list[Question]
    workers: list[WorkerStatus] | None
    listings: list[Listing]
    setbacks: list[Setback]


def console_view(service: EventService, csrf: str) -> ConsoleView:
    contest = service.contest
    state = contest.state
    questions = [
        Question(c.id, state.contestants[c.contestant].name, c.question, c.answer, c.is_public)
        for c in state.clarifications.values()
        if c.contestant
    ]
    questions.sort(key=lambda each: (bool(each.answer), -each.id))

    def listing(key: str, title: str, found: list[Submission], most: int = _LISTED) -> Listing:
        return Listing(key, title, len(found), submission_views(service, contest, found[:most]))

    changed = [
        each
        for each in contest.active(state.changed)
        if each.rejudge == state.settings.last_rejudge and contest.terms.has_changed(each)
    ]
    newest = list(state.submissions)[-_LISTED:]
    latest = submission_views(service, contest, contest.active(newest)[::-1])
    listings = [
        listing("queue", "In the queue", contest.waiting()),
        listing(
            "errors",
            "Judge errors and missing languages",
            contest.active(state.troubled),
            _LISTED_TO_ACT_ON,
        ),
        listing("changed", "Changed by the last rejudge", changed, _LISTED_TO_ACT_ON),
        Listing("latest", "Latest submissions", len(state.submissions), latest),
    ]
    setbacks = filter(None, map(service.retries.setback_of, contest.active(state.troubled)))
    return ConsoleView(
        csrf,
        ClockView.of(contest),
        questions,
        service.grader.executor.workers(),
        [each for each in listings if each.count or each.id == "queue"],
        list({(each.cause, each.will_retry): each for each in setbacks}.values())[-_CAUSES:],
    )


@dataclass(frozen=True)
class ProblemState:
    """A problem's folder or copy. Only one that is in force has a `key`."""

    slug: str
    key: str | None
    closed_because: Message | None
    error: str


def problem_states(service: EventService, contest: Contest) -> list[ProblemState]:
    folders = sorted(service.event.problem_folders(), key=natural_key)
    return [
        ProblemState(
            slug,
            url_name(slug) if slug in contest.problems else None,
            contest.why_closed(slug),
            service.updater.errors.get(slug, ""),
        )
        for slug in dict.fromkeys((*contest.problems, *folders))
    ]
