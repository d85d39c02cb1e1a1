"""What `judge join` and `judge submit` talk to."""

import asyncio
import base64
import contextlib
from dataclasses import replace

from pydantic import Base64Bytes, BaseModel
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from judge.contest.model import Upload
from judge.core.problem import ExactChecker, Problem, ProgramChecker
from judge.core.program import Source, SourceFile
from judge.event.intake import reported_outputs, take
from judge.server.feedback import own_submission, shown_grade
from judge.server.http.context import RequestContext
from judge.server.http.errors import HttpError
from judge.spec.writing import problem_files

_POLL_S = 2  # Well under the time that a stopping server gives its requests to finish.
_NOTICE = b'raise SystemExit("The organiser keeps the interactor back. Use judge submit.")\n'
_KEPT_BACK = Source("kept_back.py", (SourceFile("kept_back.py", _NOTICE),))


class _Submission(BaseModel):
    problem: str
    key: str
    files: dict[str, Base64Bytes]
    is_folder: bool = False
    outputs: list[str] | None = None


def _for_contestants(problem: Problem, share_checker: bool) -> dict[str, str]:
    judging = problem.judging
    if not share_checker and isinstance(judging.checker, ProgramChecker):
        judging = replace(judging, checker=ExactChecker())
    if not share_checker and judging.interactor:
        judging = replace(judging, interactor=_KEPT_BACK)
    samples = tuple(replace(case, group=None) for case in problem.cases if case.sample)
    public = Problem(
        problem.slug,
        problem.title,
        samples,
        judging,
        statement=problem.statement,
        images=problem.images,
    )
    return {
        path: base64.b64encode(b"".join(data)).decode()
        for path, data in problem_files(public).items()
    }


def event(request: Request) -> Response:
    visit = RequestContext(request)
    who, room = visit.contestant(), visit.room
    problems = {
        edition.problem.slug: _for_contestants(edition.problem, room.event.rules.share_checkers)
        for edition in room.open_editions()
    }
    return JSONResponse({"name": who.name, "phase": room.phase, "problems": problems})


async def submit(request: Request) -> Response:
    visit = RequestContext(request)
    who, room = visit.contestant(), visit.room
    room.posts.use(who.id)
    sent = _Submission.model_validate_json(await request.body())
    problems = {edition.problem.slug: edition.problem for edition in room.open_editions()}
    if not (problem := problems.get(sent.problem)):
        raise HttpError(
            404, f"No such problem is open. These are: {', '.join(problems) or 'none yet'}."
        )
    files = tuple(SourceFile(*pair) for pair in sorted(sent.files.items()))
    outputs = None if sent.outputs is None else reported_outputs(problem, sent.outputs)
    upload = Upload(files, sent.is_folder, outputs)
    submission = await run_in_threadpool(take, room, who, problem, upload, sent.key)
    return JSONResponse({"id": submission.id, "late": room.contest.is_late(submission)})


async def result(request: Request) -> Response:
    """Waits a while for the verdict; `grade` is null if there is none yet."""
    visit = RequestContext(request)
    with (
        visit.room.notifier.listen(visit.contestant().id) as changed,
        contextlib.suppress(TimeoutError),
    ):
        async with asyncio.timeout(_POLL_S):
            while not own_submission(visit).verdict:
                await changed.wait()
                changed.clear()
    grade = await run_in_threadpool(shown_grade, visit, own_submission(visit))
    return JSONResponse({"grade": grade and grade.to_json()})


ROUTES = [
    Route("/client/event", event),
    Route("/client/submissions", submit, methods=["POST"]),
    Route("/client/submissions/{number:int}", result),
]
