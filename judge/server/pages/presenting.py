"""The presentation round."""

import asyncio
import time

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from judge.core.files import is_safe_path
from judge.event.presentation import Presentation
from judge.server.console.forms import act, organiser_form
from judge.server.http.context import RequestContext
from judge.server.http.errors import not_found
from judge.server.http.files import file_response
from judge.server.pages import choosing
from judge.server.pages.choosing import choice_view

__all__ = ["ROUTES", "choice_view"]


async def results(request: Request) -> Response:
    context, name = RequestContext(request), request.path_params["name"] or "index.html"
    context.member()
    if not (context.service.contest.is_presenting and is_safe_path(name)):
        raise not_found()
    presentation: Presentation = request.app.state.presentation
    refreshing: asyncio.Lock = request.app.state.refreshing
    # Only one visitor waits for a rewrite, so that a contestant who edits a note holds nobody up.
    is_in_hand = refreshing.locked() and presentation.is_written
    if not (is_in_hand or name.startswith(("assets/", "media/"))):
        asked_at = time.monotonic()
        async with refreshing:  # Those who wait for it must not use up the threads.
            await run_in_threadpool(presentation.refresh, asked_at)
    if not (path := presentation.folder / name).is_file():
        raise not_found()
    return await file_response(path)


async def present(request: Request) -> Response:
    context, form = await organiser_form(request)
    presentation: Presentation = request.app.state.presentation
    return await act(context, form, presentation.stop if "stop" in form else presentation.start)


ROUTES = [
    *choosing.ROUTES,
    Route("/results/{name:path}", results),
    Route("/console/present", present, methods=["POST"]),
]
