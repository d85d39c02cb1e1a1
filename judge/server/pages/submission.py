"""One submission's page, for its author and the organiser."""

import asyncio
import contextlib
import weakref
from collections.abc import AsyncIterator
from typing import Any

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from judge.contest.model import Submission
from judge.event.jobs import job_for
from judge.report.helper_pool import MAX_HELPERS
from judge.server.console.submission import controls_for
from judge.server.feedback import own_submission, shown_grade
from judge.server.http.context import RequestContext
from judge.server.pages.views import SubmissionView, submission_views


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


def _current(context: RequestContext) -> tuple[Submission, SubmissionView]:
    submission = own_submission(context)
    (view,) = submission_views(context.service, context.service.contest, [submission])
    return submission, view


def _result(
    context: RequestContext, submission: Submission, view: SubmissionView
) -> dict[str, Any]:
    """This reads the database, so it is not for the event loop."""
    page = context.service.page(submission.problem)
    return {
        "submission": view,
        "problem": page.report.problem,
        "figures": page.figures,
        "grade": shown_grade(context, submission),
        "controls": controls_for(context, submission),
    }


async def page(request: Request) -> Response:
    context = RequestContext(request)
    author = own_submission(context).contestant
    turns: Turns = request.app.state.turns
    async with turns.of(None if context.is_organiser else author):
        return await run_in_threadpool(_page, context)


def _page(context: RequestContext) -> Response:
    service, (submission, view) = context.service, _current(context)
    problem = service.version(submission.problem).problem
    source = job_for(service.store, submission, problem, service.event.languages).source
    place = f"{problem.slug}/{source.name}"
    return context.page(
        "submission.html",
        **_result(context, submission, view),
        files=service.renderer.listing(source, place, view.author),
    )


async def live(request: Request) -> Response:
    context = RequestContext(request)
    own_submission(context)
    return context.stream(
        lambda: _current(context),
        lambda current: context.render("submission_live.html", **_result(context, *current)),
    )


ROUTES = [Route("/submissions/{number:int}", page), Route("/live/submissions/{number:int}", live)]
