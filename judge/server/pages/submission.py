"""One submission's page, for its author and the organiser."""

import asyncio
import contextlib
import weakref
from collections.abc import AsyncIterator
from typing import Any
from urllib.parse import quote

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from judge.event.jobs import job_for
from judge.report.downloads import zipped
from judge.report.helper_pool import MAX_HELPERS
from judge.server.console.submission import controls_for
from judge.server.feedback import own_submission
from judge.server.http.context import RequestContext
from judge.server.pages.editing import Editable
from judge.server.pages.result import Result
from judge.server.presenting.choosing import choice_view


class Turns:
    """Each visitor has one page drawn at a time, and waits for the next without holding a thread.

    A helper is always left for statements and the presentation.
    """

    def __init__(self) -> None:
        self._visitors = weakref.WeakValueDictionary[int | None, asyncio.Lock]()
        self._room = asyncio.Semaphore(MAX_HELPERS - 1)

    @contextlib.asynccontextmanager
    async def of(self, visitor: int | None) -> AsyncIterator[None]:
        async with self._visitors.setdefault(visitor, asyncio.Lock()), self._room:
            yield


def _current(context: RequestContext) -> Result:
    return Result.of(context, own_submission(context))


def _views(context: RequestContext, result: Result) -> dict[str, Any]:
    return result.for_template(context) | {
        "choice": choice_view(context, result.stored),
        "controls": controls_for(context, result.stored),
    }


async def page(request: Request) -> Response:
    context = RequestContext(request)
    author = own_submission(context).contestant
    turns: Turns = request.app.state.turns
    async with turns.of(None if context.is_organiser else author):
        return await run_in_threadpool(_page, context)


def _page(context: RequestContext) -> Response:
    service, result, me = context.service, _current(context), context.me
    problem = service.version(result.stored.problem).problem
    source = job_for(service.store, result.stored, problem, service.event.languages).source
    files = service.renderer.listing(source, f"{problem.slug}/{source.name}", result.view.author)
    # Even plain text has a span for each line.
    is_coloured = any(html.count("<span") > html.count('<span class="line">') for _, html in files)
    return context.page(
        "submission.html",
        **_views(context, result),
        files=files,
        is_plain=bool(files and source.language and not is_coloured),
        is_own=bool(me and me.id == result.stored.contestant),
    )


def source(request: Request) -> Response:
    """As it was stored; or to a script, ready to edit."""
    context = RequestContext(request)
    service, submission = context.service, own_submission(context)
    upload = service.store.upload(submission.id)
    if context.is_scripted:
        return JSONResponse(Editable.of(submission, upload, service.event.languages).to_json())
    if upload.is_folder:
        name, data = f"{submission.id}.zip", zipped((f.path, f.data) for f in upload.files)
    else:
        name, data = upload.files[0].path, upload.files[0].data
    headers = {"Content-Disposition": f"attachment; filename*=utf-8''{quote(name)}"}
    return Response(data, headers=headers, media_type="application/octet-stream")


async def live(request: Request) -> Response:
    context = RequestContext(request)
    own_submission(context)
    return context.stream(
        lambda: _current(context),
        lambda result: context.render("submission_live.html", **_views(context, result)),
    )


ROUTES = [
    Route("/submissions/{number:int}", page),
    Route("/submissions/{number:int}/source", source),
    Route("/live/submissions/{number:int}", live),
]
