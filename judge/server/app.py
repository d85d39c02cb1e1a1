"""The web application: its routes, and how errors are answered."""

import asyncio
import contextlib
import time
from collections.abc import AsyncIterator
from pathlib import Path

from pydantic import ValidationError
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import FileResponse, JSONResponse, Response
from starlette.routing import Route

from judge.core.errors import NotStored
from judge.event.notifier import EVERYONE
from judge.event.service import EventService
from judge.report.templating import ASSETS
from judge.server import client_api
from judge.server.contest_api import routes as contest_api
from judge.server.http.context import RequestContext
from judge.server.http.errors import HttpError, not_found
from judge.server.http.security import SecurityMiddleware
from judge.server.pages import board, console, contestant, joining

_ASSETS = {
    path.name: path
    for folder in (ASSETS, Path(__file__).with_name("assets"))
    for path in folder.iterdir()
}


async def _asset(request: Request) -> Response:
    if path := _ASSETS.get(request.path_params["name"]):
        return FileResponse(path, headers={"Cache-Control": "max-age=600"})
    raise not_found()


ROUTES = [
    Route("/assets/{name}", _asset),
    *(
        route
        for part in (joining, contestant, board, console, client_api, contest_api)
        for route in part.ROUTES
    ),
]


async def _refuse(request: Request, error: Exception) -> Response:
    visit = RequestContext(request)
    if isinstance(error, NotStored | OSError):
        visit.room.warn(f"cannot write to the event's folder; is the disk full? ({error})")
        error = HttpError(
            507, "Not saved: the server cannot write to its disk. Tell the organiser."
        )
    elif isinstance(error, HTTPException):
        error = (
            not_found() if error.status_code == 404 else HttpError(error.status_code, error.detail)
        )
    elif not isinstance(error, HttpError):
        error = HttpError(400, "The request is incomplete or malformed.")
    if visit.is_program:
        return JSONResponse({"code": error.status, "message": error.message}, error.status)
    return visit.page("refusal.html", error.status, message=error.message)


async def _tick(room: EventService) -> None:
    """The start, the freeze, the end and the workers' news come with no request."""
    seen = workers = None
    while True:
        if (fresh := room.grader.executor.workers()) != workers:
            workers = fresh
            room.notifier.notify()
        if (state := (room.phase, room.contest.is_frozen(time.time()))) != seen:
            seen = state
            room.notifier.notify(EVERYONE)
        await asyncio.sleep(0.2)


def make_app(room: EventService) -> Starlette:
    @contextlib.asynccontextmanager
    async def lifespan(_: Starlette) -> AsyncIterator[None]:
        ticker = asyncio.create_task(_tick(room))
        yield
        ticker.cancel()

    expected = (HttpError, HTTPException, NotStored, OSError, ValidationError, ClientDisconnect)
    app = Starlette(
        routes=ROUTES,
        middleware=[Middleware(SecurityMiddleware, hosts=room.event.rules.hosts)],
        exception_handlers=dict.fromkeys(expected, _refuse),
        lifespan=lifespan,
    )
    app.state.room, app.state.board = room, board.BoardCache()
    return app
