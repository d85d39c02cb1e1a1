"""The results site, as the room reads it during the presentation round."""

import asyncio
import time

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from judge.core.files import is_safe_path
from judge.event.presenting.presentation import Presentation
from judge.server.http.context import RequestContext
from judge.server.http.errors import not_found
from judge.server.http.files import file_response


async def results(request: Request) -> Response:
    context, name = RequestContext(request), request.path_params["name"] or "index.html"
    context.member()
    if not (context.service.contest.is_presenting and is_safe_path(name)):
        raise not_found()
    presentation: Presentation = request.app.state.presentation
    refreshing: asyncio.Lock = request.app.state.refreshing
    # Only one visitor waits for a rewrite, so that a contestant who edits a note holds nobody up.
    can_skip = refreshing.locked() or name.startswith(("assets/", "media/"))
    if not (can_skip and presentation.is_written(context.service.contest)):
        asked_at = time.monotonic()
        async with refreshing:  # Those who wait for it must not use up the threads.
            await run_in_threadpool(presentation.write, asked_at)
    if not (path := presentation.folder / name).is_file():
        raise not_found()
    return await file_response(path)


ROUTES = [Route("/results/{name:path}", results)]
