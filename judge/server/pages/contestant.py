"""A contestant's pages."""

import mimetypes
import time
from typing import Any

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Route

from judge.core.text.tables import data_json
from judge.event.intake import clean_text, take
from judge.event.jobs import job_for
from judge.event.notifier import EVERYONE
from judge.report.markup import listing
from judge.server.feedback import own_submission, shown_grade
from judge.server.http.context import RequestContext, field, see
from judge.server.http.errors import not_found
from judge.server.http.qr import qr_response
from judge.server.http.uploads import read_upload


async def home(request: Request) -> Response:
    visit = RequestContext(request)
    if visit.me:
        return visit.page("home.html")
    return see("/console" if visit.is_organiser else "/board")


async def home_live(request: Request) -> Response:
    visit = RequestContext(request)

    async def html() -> str:
        visit.contestant()
        return visit.render("home_live.html")

    return visit.stream(visit.contestant().id, html)


async def status_live(request: Request) -> Response:
    visit = RequestContext(request)
    visit.member()
    return visit.stream(EVERYONE, lambda: run_in_threadpool(visit.render, "status_live.html"))


async def resume_code(request: Request) -> Response:
    visit = RequestContext(request)
    return qr_response(f"{visit.room.address}/resume/{visit.contestant().token}")


async def problem(request: Request) -> Response:
    visit = RequestContext(request)
    edition = visit.edition()
    return await run_in_threadpool(visit.page, "task.html", edition=edition, **edition.shown[0])


async def samples(request: Request) -> Response:
    edition, name = RequestContext(request).edition(), request.path_params["name"]
    context = edition.shown[0]
    if name == "data.json":
        return Response(
            data_json(edition.problem.slug, context["offered"]), media_type="application/json"
        )
    if name == "tests.txt":
        return PlainTextResponse(context["test_table"])
    raise not_found()


async def media(request: Request) -> Response:
    visit, name = RequestContext(request), request.path_params["name"]
    visit.member()
    room = visit.room
    for edition in room.shelf.editions.values() if visit.is_organiser else room.open_editions():
        if data := edition.shown[1].get(name):
            # Its name is its content, and the wifi may be poor.
            headers = {"Cache-Control": "private, max-age=86400"}
            return Response(data, headers=headers, media_type=mimetypes.guess_type(name)[0])
    raise not_found()


async def submit(request: Request) -> Response:
    visit = RequestContext(request)
    room, who, task = visit.room, visit.contestant(), visit.edition().problem
    room.posts.use(who.id)
    form = await visit.form("contestant")
    upload = await read_upload(form, task, room.event.languages)
    submission = await run_in_threadpool(take, room, who, task, upload, field(form, "key"))
    return see(f"/submissions/{submission.id}")


async def note(request: Request) -> Response:
    visit = RequestContext(request)
    who, edition = visit.contestant(), visit.edition()
    visit.room.posts.use(who.id)
    text = clean_text(field(await visit.form("contestant"), "text"), may_be_empty=True)
    await run_in_threadpool(visit.room.store.set_note, who.id, edition.problem.slug, text)
    return see(f"/problems/{edition.key}?saved#note")


async def ask(request: Request) -> Response:
    visit = RequestContext(request)
    who = visit.contestant()
    visit.room.posts.use(who.id)
    text = clean_text(field(await visit.form("contestant"), "text"))
    await run_in_threadpool(visit.room.store.post, time.time(), who.id, text)
    visit.room.notifier.notify(who.id)
    return see("/#messages")


def _result(visit: RequestContext) -> dict[str, Any]:
    submission = own_submission(visit)
    edition = visit.room.shelf.editions[submission.problem]
    return {"submission": submission, "edition": edition, "grade": shown_grade(visit, submission)}


def submission_page(request: Request) -> Response:
    visit = RequestContext(request)
    context, room = _result(visit), visit.room
    job = job_for(
        room.store, context["submission"], context["edition"].problem, room.event.languages
    )
    return visit.page("submission.html", files=listing(job.source), **context)


async def submission_live(request: Request) -> Response:
    visit = RequestContext(request)
    author = own_submission(visit).contestant
    return visit.stream(
        author,
        lambda: run_in_threadpool(lambda: visit.render("submission_live.html", **_result(visit))),
    )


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
    Route("/submissions/{number:int}", submission_page),
    Route("/live/submissions/{number:int}", submission_live),
]
