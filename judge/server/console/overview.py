"""The console's first page."""

from dataclasses import dataclass

from judge.contest.contest import Contest
from judge.contest.model import Submission
from judge.core.text.messages import Message
from judge.core.text.names import natural_key
from judge.core.workers import WorkerStatus
from judge.event.retries import Setback
from judge.event.service import EventService
from judge.event.skipped import MissingLanguage
from judge.server.bar import ClockView, Notice
from judge.server.console.listings import LogLine
from judge.server.http.context import RequestContext
from judge.server.views import ProblemLink, SubmissionView, submission_views

_LISTED, _LISTED_TO_ACT_ON, _CAUSES = 10, 50, 3


@dataclass(frozen=True)
class Listing:
    """The first `rows` of `count` submissions."""

    count: int
    rows: list[SubmissionView]


@dataclass(frozen=True)
class ProblemState:
    """A problem's folder or copy. Only one that is in force has a `link`."""

    slug: str
    link: ProblemLink | None
    closed_because: Message | None
    error: str


@dataclass(frozen=True)
class Overview:
    """`questions` come with their askers' names. Those that have waited longest are first."""

    clock: ClockView
    latest_action: LogLine | None
    questions: list[tuple[str, Notice]]
    announcements: list[Notice]
    is_stuck: bool
    workers: list[WorkerStatus] | None
    setbacks: list[Setback]
    missing_languages: list[MissingLanguage]
    queue: Listing
    errors: Listing
    changed: Listing
    latest: Listing
    problems: list[ProblemState]
    names: list[str]


def overview(context: RequestContext) -> Overview:
    service = context.service
    contest = service.contest
    state, troubled = contest.state, contest.active(contest.state.troubled)

    def listing(found: list[Submission], most: int = _LISTED) -> Listing:
        return Listing(len(found), submission_views(service, contest, found[:most]))

    messages = sorted(
        state.clarifications.values(), key=lambda m: (True, -m.id) if m.answer else (False, m.id)
    )
    # What a removed person asked stays here for as long as the room can read it.
    questions = [
        (asker.name, Notice.of(each))
        for each in messages
        if (asker := state.contestants.get(each.contestant or 0))
        and (each.is_public or not asker.removed)
    ]
    changed = list(filter(contest.was_changed_by_last_rejudge, contest.active(state.changed)))
    newest = contest.active(list(state.submissions)[-_LISTED:])[::-1]
    setbacks = filter(None, map(service.retries.setback_of, troubled))
    return Overview(
        ClockView.of(contest),
        LogLine.of(state.log[max(state.log)]) if state.log else None,
        questions,
        [Notice.of(each) for each in messages if not each.contestant],
        service.queue.is_stuck,
        service.grader.executor.workers(),
        list({(each.cause, each.will_retry): each for each in setbacks}.values())[-_CAUSES:],
        service.skipped.missing,
        listing(contest.waiting()),
        listing(troubled, _LISTED_TO_ACT_ON),
        listing(changed, _LISTED_TO_ACT_ON),
        Listing(len(state.submissions), submission_views(service, contest, newest)),
        _problem_states(service, contest),
        [who.name for who in state.present()],
    )


def _problem_states(service: EventService, contest: Contest) -> list[ProblemState]:
    folders = sorted(service.event.problem_folders(), key=natural_key)
    return [
        ProblemState(
            slug,
            ProblemLink.of(service, contest, slug) if slug in contest.problems else None,
            contest.why_closed(slug),
            service.updater.errors.get(slug, ""),
        )
        for slug in dict.fromkeys((*contest.problems, *folders))
    ]
