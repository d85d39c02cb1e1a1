"""One submission's page, for its author and the organiser."""

from typing import Any

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from judge.contest.model import Submission
from judge.event.jobs import job_for
from judge.report.markup import listing
from judge.server.feedback import own_submission, shown_grade
from judge.server.http.context import RequestContext
from judge.server.pages.views import SubmissionView, submission_views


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
    }


def page(request: Request) -> Response:
    context = RequestContext(request)
    service, (submission, view) = context.service, _current(context)
    problem = service.version(submission.problem).problem
    source = job_for(service.store, submission, problem, service.event.languages).source
    return context.page(
        "submission.html",
        **_result(context, submission, view),
        files=listing(source),
        csrf=context.csrf("organiser"),
    )


async def live(request: Request) -> Response:
    context = RequestContext(request)

    async def render(current: tuple[Submission, SubmissionView]) -> str:
        return await run_in_threadpool(
            lambda: context.render("submission_live.html", **_result(context, *current))
        )

    author = own_submission(context).contestant
    return context.streams.open(author, lambda: _current(context), render)


ROUTES = [Route("/submissions/{number:int}", page), Route("/live/submissions/{number:int}", live)]
