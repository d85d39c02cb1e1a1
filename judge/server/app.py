"""The web application: its routes, and how errors are answered."""

import asyncio
import contextlib
from collections.abc import AsyncIterator
from pathlib import Path

from pydantic import ValidationError
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from judge.core.errors import NotStored
from judge.core.text.messages import Message
from judge.event.console.rejudging import Trials
from judge.event.errors import Refused
from judge.event.notifier import EVERYONE
from judge.event.presenting.presentation import Presentation
from judge.event.service import EventService
from judge.report.templating import ASSETS
from judge.server import client_api
from judge.server.board import routes as board
from judge.server.board.cache import BoardCache
from judge.server.console import acts, pages, people, presentation
from judge.server.contest_api import routes as contest_api
from judge.server.contest_api.snapshot import Snapshots
from judge.server.http.context import RequestContext
from judge.server.http.errors import HttpError, not_found
from judge.server.http.files import file_response
from judge.server.http.limits import Rates
from judge.server.http.security import SecurityMiddleware
from judge.server.http.streams import Streams
from judge.server.pages import home, joining, runs, submission, workbench
from judge.server.presenting import choosing, following, results

_ASSETS = {
    path.name: path
    for folder in (ASSETS, Path(__file__).with_name("assets"))
    for path in folder.iterdir()
}


async def _asset(request: Request) -> Response:
    if path := _ASSETS.get(request.path_params["name"]):
        return await file_response(path, {"Cache-Control": "max-age=600"})
    raise not_found()


ROUTES = [
    Route("/assets/{name}", _asset),
    *(
        route
        for part in (
            *(joining, home, runs, workbench, submission, board, results, choosing, following),
            *(people, presentation, acts, pages, client_api, contest_api),
        )
        for route in part.ROUTES
    ),
]


async def _refuse(request: Request, error: Exception) -> Response:
    context = RequestContext(request)
    match error:
        case HttpError():
            refusal = error
        case Refused():
            refusal = HttpError.of(error)
        case NotStored() | OSError():
            context.service.warn(f"cannot write to the event's folder; is the disk full? ({error})")
            refusal = HttpError(507, Message.of("not-saved"))
        case HTTPException(status_code=404):
            refusal = not_found()
        case HTTPException():
            refusal = HttpError(error.status_code, Message.verbatim(error.detail))
            if not context.is_program:  # Starlette's own words are in English.
                refusal.message = Message.of("malformed")
        case _:
            refusal = HttpError(400, Message.of("malformed"))
    if context.is_program:
        return JSONResponse(
            {"code": refusal.status, "message": str(refusal.message)}, refusal.status
        )
    if context.is_scripted:
        return JSONResponse({"message": context.in_words(refusal.message)}, refusal.status)
    return context.page("refusal.html", refusal.status, message=refusal.message)


async def _tick(service: EventService) -> None:
    """The start, the freeze, the end, a stuck queue and the workers' news come with no request."""
    seen = judging = None
    while True:
        if (fresh := (service.grader.executor.workers(), service.queue.is_stuck)) != judging:
            judging = fresh
            service.notifier.notify()
        contest = service.contest
        if (moment := (contest.phase, contest.is_frozen)) != seen:
            seen = moment
            service.notifier.notify(EVERYONE)
        await asyncio.sleep(0.2)


def make_app(service: EventService, address: str) -> Starlette:
    """`address` is the start of the links that people are given."""

    @contextlib.asynccontextmanager
    async def lifespan(_: Starlette) -> AsyncIterator[None]:
        ticker = asyncio.create_task(_tick(service))
        yield
        ticker.cancel()

    expected = (HttpError, Refused, HTTPException, NotStored, OSError)
    app = Starlette(
        routes=ROUTES,
        middleware=[
            Middleware(SecurityMiddleware, hosts=service.event.hosting.hosts),
            Middleware(contest_api.IgnoreSlashes),
        ],
        exception_handlers=dict.fromkeys((*expected, ValidationError, ClientDisconnect), _refuse),
        lifespan=lifespan,
    )
    state = app.state
    state.service, state.address = service, address
    state.trials, state.presentation = Trials(service), Presentation(service)
    state.rates, state.streams = Rates(), Streams(service.notifier, service.now)
    state.board, state.snapshots = BoardCache(), Snapshots(service)
    state.refreshing, state.turns = asyncio.Lock(), submission.Turns()
    return app
