"""A contestant's pages."""

import mimetypes
from dataclasses import dataclass

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Route

from judge.event import intake
from judge.event.notifier import EVERYONE
from judge.event.service import new_token
from judge.report.model import url_name
from judge.server.http.context import RequestContext, field, see
from judge.server.http.errors import not_found
from judge.server.http.qr import qr_response
from judge.server.http.uploads import read_upload
from judge.server.pages.views import Notice, ProblemLink, Status, SubmissionView, submission_views


@dataclass(frozen=True)
class HomeView:
    """Each open problem comes with its best submission, or one that is being judged."""

    status: Status
    problems: list[tuple[ProblemLink, SubmissionView | None]]
    submissions: list[SubmissionView]
    messages: list[Notice]


def _home_view(context: RequestContext) -> HomeView:
    service, me = context.service, context.contestant()
    contest = service.contest
    sent = (s for s in contest.state.submissions_of(me.id) if s.problem in contest.open_problems)
    mine = submission_views(service, contest, sent)

    row, by_id = contest.scoreboard(public=False).by_contestant.get(me.id), {s.id: s for s in mine}

    def telling(slug: str) -> SubmissionView | None:
        cell = row.cells.get(slug) if row else None
        shown = cell and (cell.unranked or cell.best)
        waiting = [s for s in mine if s.problem.slug == slug and s.id in contest.state.unjudged]
        if waiting and not (cell and cell.solved):
            return waiting[-1]
        return by_id[shown.id] if shown else None

    return HomeView(
        Status.of(contest),
        [(ProblemLink.of(service, contest, slug), telling(slug)) for slug in contest.open_problems],
        mine[::-1],
        [
            Notice(each.question, each.answer)
            for each in contest.state.clarifications.values()
            if each.is_public or each.contestant == me.id
        ][::-1],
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
    return context.stream(context.contestant().id, "home_live.html", lambda: _home_view(context))


async def status_live(request: Request) -> Response:
    context = RequestContext(request)
    context.member()
    return context.stream(EVERYONE, "status_live.html", lambda: Status.of(context.service.contest))


async def resume_code(request: Request) -> Response:
    context = RequestContext(request)
    return qr_response(context.personal_link(context.contestant()))


def problem(request: Request) -> Response:
    context = RequestContext(request)
    service, slug, me = context.service, context.slug(), context.me
    page, languages = service.page(slug), service.event.languages
    installed = service.grader.executor.languages(languages)
    return context.page(
        "task.html",
        **page.context(),
        view=Status.of(service.contest),
        downloads=f"/problems/{page.key}/",
        csrf=context.csrf("contestant"),
        key=new_token(),
        languages=[(each.id, each.name) for each in languages if each.id in installed],
        note=service.store.state.notes.get((me.id, slug), "") if me else "",
        is_saved="saved" in request.query_params,
    )


def samples(request: Request) -> Response:
    context, name = RequestContext(request), request.path_params["name"]
    page = context.service.page(context.slug())
    if name == "data.json":
        return Response(page.data_json(), media_type="application/json")
    if name == "tests.txt":
        return PlainTextResponse(page.test_table)
    raise not_found()


async def media(request: Request) -> Response:
    context, name = RequestContext(request), request.path_params["name"]
    for slug in context.visible_problems():
        if data := context.service.page(slug).media.get(name):
            # Its name is its content, and the wifi may be poor.
            headers = {"Cache-Control": "private, max-age=86400"}
            return Response(data, headers=headers, media_type=mimetypes.guess_type(name)[0])
    raise not_found()


async def submit(request: Request) -> Response:
    context = RequestContext(request)
    service, who = context.service, context.contestant()
    task = service.version(context.slug()).problem
    context.rates.posts.use(who.id)
    form = await context.form("contestant")
    upload = await read_upload(form, task, service.event.languages)
    stored = await run_in_threadpool(intake.take, service, who, task, upload, field(form, "key"))
    return see(f"/submissions/{stored.id}")


async def note(request: Request) -> Response:
    context = RequestContext(request)
    who, slug = context.contestant(), context.slug()
    context.rates.posts.use(who.id)
    text = field(await context.form("contestant"), "text")
    await run_in_threadpool(intake.set_note, context.service, who, slug, text)
    return see(f"/problems/{url_name(slug)}?saved#note")


async def ask(request: Request) -> Response:
    context = RequestContext(request)
    who = context.contestant()
    context.rates.posts.use(who.id)
    text = field(await context.form("contestant"), "text")
    await run_in_threadpool(intake.ask, context.service, who, text)
    return see("/#messages")


ROUTES = [
    Route("/", home),
    Route("/live/home", home_live),
    Route("/live/status", status_live),
    Route("/resume.svg", resume_code),
    Route("/questions", ask, methods=["POST"]),
    Route("/problems/{key}", problem),
    Route("/problems/{key}/submit", submit, methods=["POST"]),
    Route("/problems/{key}/note", note, methods=["POST"]),
    Route("/problems/{key}/{name}", samples),
    Route("/media/{name}", media),
]
