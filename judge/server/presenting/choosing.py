"""A contestant's choice of what to show in the presentation."""

import re
from dataclasses import dataclass

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from judge.contest.contest import Contest
from judge.contest.model import Submission
from judge.core.problem import Localized
from judge.core.results import Verdict
from judge.core.text.messages import Message
from judge.event.presenting.choices import can_be_shown, choose, presented_by
from judge.event.service import EventService
from judge.server.http.context import RequestContext, field
from judge.server.http.errors import not_found
from judge.spec.language_names import language_name


@dataclass(frozen=True)
class Choice:
    """What show_choice.html needs."""

    number: int
    is_shown: bool
    csrf: str


def choice_view(context: RequestContext, submission: Submission) -> Choice | None:
    """Only for its author, and only if it could have a slide."""
    me = context.me
    if not (me and me.id == submission.contestant and can_be_shown(submission)):
        return None
    return Choice(submission.id, submission.is_shown, context.csrf("contestant"))


@dataclass(frozen=True)
class Solution:
    """A submission that could have a slide."""

    number: int
    language: str
    verdict: Verdict | None
    contest_s: float
    is_late: bool
    is_chosen: bool

    @staticmethod
    def of(service: EventService, contest: Contest, sent: Submission) -> "Solution":
        language = language_name(sent.language, service.event.languages)
        is_late = contest.terms.is_late(sent)
        return Solution(sent.id, language, sent.verdict, sent.contest_s, is_late, sent.is_shown)


@dataclass(frozen=True)
class Offer:
    """A contestant's solutions to one problem, newest first, and those that have a slide."""

    title: Localized
    solutions: list[tuple[Solution, Choice | None]]
    presented: list[int]


def offers(context: RequestContext) -> list[Offer] | None:
    """None for an organiser who is no contestant."""
    service, me, found = context.service, context.me, []
    contest = service.contest
    if not (me and (row := contest.scoreboard(public=False).by_contestant.get(me.id))):
        return None
    own = list(filter(can_be_shown, reversed(contest.state.submissions_of(me.id))))
    for slug in contest.open_problems:
        solutions = [
            (Solution.of(service, contest, each), choice_view(context, each))
            for each in own
            if each.problem == slug
        ]
        if solutions:
            presented = presented_by(contest.state, me.id, slug, row.cells[slug])
            title = service.version(slug, contest).problem.title
            found.append(Offer(title, solutions, [each.id for each in presented]))
    return found


def _origin_of(request: Request) -> str:
    """The form is on several pages, and with scripts off it returns to the one that it was on."""
    found = re.fullmatch(r"https?://[^/]+(/(?:\w[!-~]*)?)", request.headers.get("referer", ""))
    return found[1] if found else "/presentation"


async def show(request: Request) -> Response:
    context, number = RequestContext(request), request.path_params["number"]
    service, who = context.service, context.contestant()
    if number not in service.store.state.own.get(who.id, ()):
        raise not_found()
    context.rates.posts.use(who.id)
    # It says what is wanted and does not toggle, so sending it again changes nothing.
    is_shown = field(await context.form("contestant"), "shown") == "yes"
    await run_in_threadpool(choose, service, who, number, is_shown)
    said = (
        Message.of("chosen", number=number) if is_shown else Message.of("unchosen", number=number)
    )
    return context.done(f"{_origin_of(request)}#show-{number}", said)


ROUTES = [Route("/submissions/{number:int}/show", show, methods=["POST"])]
