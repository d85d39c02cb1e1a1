"""A contestant's first page: the problems, their submissions and their messages."""

from dataclasses import dataclass

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from judge.core.text.messages import Message
from judge.event import intake
from judge.server.bar import Notice, notices_for
from judge.server.http.context import RequestContext, field, see
from judge.server.http.qr import qr_response
from judge.server.views import ProblemLink, SubmissionView, submission_views


@dataclass(frozen=True)
class HomeView:
    """Each open problem comes with its best submission, or one that is being judged."""

    has_started: bool
    problems: list[tuple[ProblemLink, SubmissionView | None]]
    submissions: list[SubmissionView]
    messages: list[Notice]


def _home_view(context: RequestContext) -> HomeView:
    service, me = context.service, context.contestant()
    contest = service.contest
    sent = (s for s in contest.state.submissions_of(me.id) if s.problem in contest.open_problems)
    mine = submission_views(context.service, context.service.contest, sent)

    row, by_id = contest.scoreboard(public=False).by_contestant.get(me.id), {s.id: s for s in mine}

    def telling(slug: str) -> SubmissionView | None:
        cell = row.cells.get(slug) if row else None
        shown = cell and (cell.unranked or cell.best)
        waiting = [s for s in mine if s.problem.slug == slug and s.id in contest.state.unjudged]
        if waiting and not (cell and cell.solved):
            return waiting[-1]
        return by_id[shown.id] if shown else None

    return HomeView(
        contest.phase != "before",
        [(ProblemLink.of(service, contest, slug), telling(slug)) for slug in contest.open_problems],
        mine[::-1],
        notices_for(contest, me),
    )


async def home(request: Request) -> Response:
    context = RequestContext(request)
    if me := context.me:
        return context.page(
            "home.html",
            view=_home_view(context),
            csrf=context.csrf("contestant"),
            personal_link=context.personal_link(me),
        )
    return see("/console" if context.is_organiser else "/board")


async def home_live(request: Request) -> Response:
    context = RequestContext(request)
    context.contestant()
    return context.stream(lambda: _home_view(context), "home_live.html")


async def status_live(request: Request) -> Response:
    """For a page on which only the bar is live."""
    return RequestContext(request).stream(lambda: "", str)


async def resume_code(request: Request) -> Response:
    context = RequestContext(request)
    return qr_response(context.personal_link(context.contestant()))


async def ask(request: Request) -> Response:
    context = RequestContext(request)
    who = context.contestant()
    context.rates.posts.use(who.id)
    form = await context.form("contestant")
    text, key = field(form, "text"), context.key_of(form)
    await run_in_threadpool(intake.ask, context.service, who, text, key)
    return context.done("/#messages", Message.of("asked"))


ROUTES = [
    Route("/", home),
    Route("/live/home", home_live),
    Route("/live/status", status_live),
    Route("/resume.svg", resume_code),
    Route("/questions", ask, methods=["POST"]),
]
