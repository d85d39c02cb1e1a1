"""A problem's page, where a contestant reads, writes and submits."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any
from weakref import WeakKeyDictionary

from starlette.concurrency import run_in_threadpool
from starlette.datastructures import FormData
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from judge.contest.model import Contestant
from judge.contest.state import EventState
from judge.core.text.messages import Message
from judge.core.text.units import MIB
from judge.event import intake
from judge.event.runs import MAX_INPUT_BYTES
from judge.report.model import allowances, url_name
from judge.report.pages import ProblemPage
from judge.report.starters.starter import starter_languages
from judge.server.http.context import RequestContext, field
from judge.server.http.errors import not_found
from judge.server.http.limits import MAX_REQUEST_BYTES, RUNS_A_MINUTE
from judge.server.http.uploads import FILE_FIELD, read_upload
from judge.server.pages import materials
from judge.server.pages.editing import Editable
from judge.server.pages.result import Result
from judge.server.pages.runs import RunsView, runs_view
from judge.server.presenting.choosing import Choice, choice_view
from judge.server.views import ProblemLink, SubmissionView, submission_views
from judge.spec.packing import CLUTTER

# So that the page can refuse at once what the server would refuse only after the upload.
_LIMITS = {
    "clutter": CLUTTER,
    "files": intake.MAX_UPLOAD_FILES,
    "bytes": intake.MAX_UPLOAD_BYTES,
    "zip_bytes": MAX_REQUEST_BYTES - MIB,
    "input_bytes": MAX_INPUT_BYTES,
    "runs": RUNS_A_MINUTE,
}
# A problem reads the same to everyone, and its samples are most of the work of a page.
_DRAWN: WeakKeyDictionary[ProblemPage, dict[str, dict[str, str]]] = WeakKeyDictionary()


@dataclass(frozen=True)
class Workbench:
    """The parts of the page that change. A corrected problem, or its figures, is a new `page`."""

    page: ProblemPage
    problems: list[ProblemLink]
    history: list[tuple[SubmissionView, Choice | None]]
    latest: Result | None
    runs: RunsView

    @staticmethod
    def of(context: RequestContext) -> "Workbench":
        service, slug, me = context.service, context.slug(), context.me
        contest = service.contest
        own = contest.state.submissions_of(me.id) if me else ()
        sent = [each for each in own if each.problem == slug][::-1]
        choices = (choice_view(context, each) for each in sent)
        return Workbench(
            service.page(slug),
            [ProblemLink.of(service, contest, each) for each in context.visible_problems()],
            list(zip(submission_views(service, contest, sent), choices, strict=False)),
            Result.of(context, sent[0]) if sent else None,
            runs_view(context, slug),
        )

    def parts(self, context: RequestContext, shown: "Workbench | None" = None) -> dict[str, str]:
        """The HTML of those that differ from `shown`. It may block."""
        texts = {} if shown and shown.page is self.page else _problem_texts(context, self.page)
        return texts | {
            name: context.render(template, **views)
            for name, template, views in self._changed(context, shown)
        }

    def _changed(
        self, context: RequestContext, shown: "Workbench | None"
    ) -> Iterator[tuple[str, str, dict[str, Any]]]:
        page = self.page
        views: dict[str, Any]
        if not shown or shown.problems != self.problems:
            views = {"problems": self.problems, "here": page.key, "me": bool(context.me)}
            yield "problems", "workbench_problems.html", views
        if not shown or shown.history != self.history:
            yield "history", "workbench_history.html", {"history": self.history}
        if not shown or shown.latest != self.latest:
            views = self.latest.for_template(context) if self.latest else {"submission": None}
            yield "latest", "workbench_latest.html", views
        if not shown or shown.runs != self.runs:
            yield "runs", "runs_live.html", {"runs": self.runs}


def _problem_texts(context: RequestContext, page: ProblemPage) -> dict[str, str]:
    drawn, locale = _DRAWN.setdefault(page, {}), context.locale
    if locale not in drawn:
        views = page.context() | {
            "downloads": f"/problems/{page.key}/",
            "allowances": allowances(context.service.event.languages),
        }
        parts = ("statement", "samples")
        drawn[locale] = {part: context.render(f"workbench_{part}.html", **views) for part in parts}
    return drawn[locale]


def problem(request: Request) -> Response:
    context = RequestContext(request)
    bench, me = Workbench.of(context), context.me
    starters = starter_languages(bench.page.report.problem, context.service.event.languages)
    return context.page(
        "workbench.html",
        problem=bench.page.report.problem,
        url_key=bench.page.key,
        here=f"/problems/{bench.page.key}",
        drawn=bench.parts(context),
        starters=[(each.id, each.name) for each in starters],
        **(_form(context, me, bench.page) if me else {}),
    )


def _form(context: RequestContext, me: Contestant, page: ProblemPage) -> dict[str, Any]:
    service, problem = context.service, page.report.problem
    state, languages = service.store.state, service.event.languages
    installed = service.grader.executor.languages(languages)
    editing = _editing(context, me, problem.slug)
    used = [each.language for each in state.submissions_of(me.id) if each.language]
    language, code = next(reversed(used), None), ""
    if editing:
        language, code = editing.language, editing.text
    elif "starter" in (query := context.request.query_params):
        language, code = query.get("in"), materials.asked_starter(context).text
    offered = [(each.id, each.name, each.suffixes) for each in languages if each.suffixes]
    return {
        "csrf": context.csrf("contestant"),
        "installed": [each for each in offered if each[0] in installed],
        "absent": [each for each in offered if each[0] not in installed],
        "language": language,
        "code": code,
        "editing": editing,
        "file_field": FILE_FIELD,
        "limits": _LIMITS,
        "has_samples": any(case.sample for case in problem.cases),
        "note": state.notes.get((me.id, problem.slug), ""),
        "is_saved": "saved" in context.request.query_params,
    }


def _editing(context: RequestContext, me: Contestant, slug: str) -> Editable | None:
    if not (asked := context.request.query_params.get("edit")):
        return None
    store = context.service.store
    for each in store.state.submissions_of(me.id):
        if (str(each.id), each.problem) == (asked, slug):
            return Editable.of(each, store.upload(each.id), context.service.event.languages)
    raise not_found()


async def live(request: Request) -> Response:
    context, shown = RequestContext(request), list[Workbench]()
    context.slug()

    def render(bench: Workbench) -> str:
        parts = bench.parts(context, shown.pop() if shown else None)
        shown.append(bench)
        return "".join(parts.values())

    return context.stream(lambda: Workbench.of(context), render)


def _key(state: EventState, form: FormData, who: Contestant, slug: str) -> str:
    """The page names what its code was `sent_as`. If that counts for nothing, it is sent anew."""
    own = {str(each.id): each for each in state.submissions_of(who.id) if each.problem == slug}
    sent = own.get(number := field(form, "sent_as"))
    if not number or (sent and not (sent.is_withdrawn or sent.needs_attention)):
        return field(form, "key")
    return f"{field(form, 'key')} after {number}"


async def submit(request: Request) -> Response:
    context = RequestContext(request)
    service, who = context.service, context.contestant()
    task = service.version(context.slug()).problem
    context.rates.posts.use(who.id)
    form = await context.form("contestant")
    upload = await read_upload(form, task, service.event.languages)
    before = service.store.state
    key = _key(before, form, who, task.slug)
    stored = await run_in_threadpool(intake.take, service, who, task, upload, key)
    if stored.id in before.submissions:
        said = Message.of("already-submitted", number=stored.id)
    elif upload.outputs is not None and not stored.self_reported:
        said = Message.of("submitted-to-run", number=stored.id)
    else:
        said = Message.of("submitted", number=stored.id)
    return context.done(f"/submissions/{stored.id}", said, id=stored.id, stored_key=key)


async def note(request: Request) -> Response:
    context = RequestContext(request)
    who, slug = context.contestant(), context.slug()
    context.rates.posts.use(who.id)
    text = field(await context.form("contestant"), "text")
    await run_in_threadpool(intake.set_note, context.service, who, slug, text)
    return context.done(f"/problems/{url_name(slug)}?saved#note", Message.of("note-saved"))


ROUTES = [
    Route("/problems/{key}", problem),
    Route("/live/problems/{key}", live),
    Route("/problems/{key}/submit", submit, methods=["POST"]),
    Route("/problems/{key}/note", note, methods=["POST"]),
    *materials.ROUTES,
]
