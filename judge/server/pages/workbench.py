"""A problem's page, where a contestant reads, writes and submits."""

import mimetypes

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Route

from judge.event import intake
from judge.report.model import url_name
from judge.server.http.context import RequestContext, field
from judge.server.http.errors import not_found
from judge.server.http.uploads import read_upload


def problem(request: Request) -> Response:
    context = RequestContext(request)
    service, slug, me = context.service, context.slug(), context.me
    page, languages = service.page(slug), service.event.languages
    installed = service.grader.executor.languages(languages)
    return context.page(
        "task.html",
        **page.context(),
        downloads=f"/problems/{page.key}/",
        csrf=context.csrf("contestant"),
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
    return context.done(f"/submissions/{stored.id}")


async def note(request: Request) -> Response:
    context = RequestContext(request)
    who, slug = context.contestant(), context.slug()
    context.rates.posts.use(who.id)
    text = field(await context.form("contestant"), "text")
    await run_in_threadpool(intake.set_note, context.service, who, slug, text)
    return context.done(f"/problems/{url_name(slug)}?saved#note")


ROUTES = [
    Route("/problems/{key}", problem),
    Route("/problems/{key}/submit", submit, methods=["POST"]),
    Route("/problems/{key}/note", note, methods=["POST"]),
    Route("/problems/{key}/{name}", samples),
    Route("/media/{name}", media),
]
