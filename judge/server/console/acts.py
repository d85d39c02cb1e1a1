"""The routes of the console's actions."""

import re
from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction

from starlette.concurrency import run_in_threadpool
from starlette.datastructures import FormData
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from judge.contest.model import Submission
from judge.event.console import clock, messages, rejudging, submissions
from judge.event.console.actions import Action, perform
from judge.event.console.undo import undo
from judge.event.errors import Conflict, Invalid
from judge.event.service import EventService
from judge.server.console.forms import act, chosen, confirmation, done, number, organiser_form
from judge.server.http.context import field
from judge.server.http.errors import not_found
from judge.server.http.uploads import read_upload

_TRIAL = "/console/trial"


def _route(
    name: str, make: Callable[[EventService, FormData], Action], page: str = "/console"
) -> Route:
    async def endpoint(request: Request) -> Response:
        context, form = await organiser_form(request)
        target = page or f"/submissions/{number(form, 'submission')}"
        target = "/board" if "board" in form else target
        return await act(context, form, lambda: make(context.service, form), target)

    return Route(f"/console/{name}", endpoint, methods=["POST"])


def _clock(service: EventService, form: FormData) -> Action:
    match field(form, "action"):
        case "extend" | "set" as how:
            return clock.set_time_left(service, number(form, "minutes"), is_added=how == "extend")
        case "start" | "pause" | "end" as move:
            return clock.move_clock(service, move)
    raise not_found()


def _reveal(service: EventService, form: FormData) -> Action:
    if "back" in form:
        return clock.step_back(service)
    return clock.reveal(service, everything="all" in form)


def _answer(service: EventService, form: FormData) -> Action:
    message = chosen(form, "message", service.store.state.clarifications)
    if "retract" in form:
        return messages.retract(service, message)
    is_public = True if "public" in form else False if "private" in form else None
    return messages.answer(service, message, field(form, "text"), is_public=is_public)


def _submission(service: EventService, form: FormData) -> Submission:
    sent = chosen(form, "submission", service.store.state.submissions)
    if sent.problem not in service.contest.problems:
        raise not_found()
    return sent


def _slug(service: EventService, form: FormData) -> str:
    if (slug := field(form, "problem")) not in service.contest.problems:
        raise not_found()
    return slug


def _overrule(service: EventService, form: FormData) -> Action:
    verdict = next((one for one in submissions.RULINGS if one == field(form, "verdict")), None)
    if not verdict:
        raise Invalid("malformed")
    score = field(form, "score").strip()
    if not re.fullmatch(r"|[0-9]{1,9}(\.[0-9]{1,9})?", score):
        raise Invalid("not-a-score")
    sent, reason = _submission(service, form), field(form, "reason")
    return submissions.overrule(service, sent, verdict, Fraction(score) if score else None, reason)


def _withdraw(service: EventService, form: FormData) -> Action:
    if "restore" in form:
        return submissions.reinstate(service, _submission(service, form))
    return submissions.withdraw(service, _submission(service, form), field(form, "reason"))


def _reassign(service: EventService, form: FormData) -> Action:
    who = chosen(form, "contestant", service.store.state.contestants)
    return submissions.reassign(service, _submission(service, form), who, _slug(service, form))


def _announce(service: EventService, form: FormData) -> Action:
    return messages.announce(service, field(form, "text"))


async def take_back(request: Request) -> Response:
    context, form = await organiser_form(request)
    service = context.service
    entry = chosen(form, "entry", service.store.state.log)
    response = await act(context, form, lambda: undo(service, entry), "/console/log")
    if any(change.subject == "version" for change in entry.changes):
        service.draw_figures()
    return response


async def hand_in(request: Request) -> Response:
    """Its files are part of the submission's own key, which is what stores it once."""
    context, form = await organiser_form(request)
    service = context.service
    slug, stored = _slug(service, form), list[Submission]()
    minute = number(form, "minute") if field(form, "minute") else None
    upload = await read_upload(form, service.version(slug).problem, service.event.languages)

    def answer() -> Response:
        name, key = field(form, "name"), field(form, "key")
        action = submissions.hand_in(service, name, slug, upload, key, minute, stored.append)
        if question := confirmation(context, form, action, "/console"):
            return question
        perform(service, action)
        return done(context, f"/submissions/{stored[-1].id}", action.what)

    return await run_in_threadpool(answer)


async def rejudge(request: Request) -> Response:
    """With `trial` it only starts one. Without, it counts at once."""
    context, form = await organiser_form(request)
    service, key = context.service, context.key_of(form)
    if earlier := await run_in_threadpool(service.store.find_action, key):
        return done(context, "/console", earlier.what)
    if "submission" in form:
        found = await run_in_threadpool(
            rejudging.of_submission, service, _submission(service, form)
        )
    elif reloaded := await run_in_threadpool(rejudging.of_problem, service, field(form, "problem")):
        found = reloaded
    elif "trial" in form:
        raise Conflict(
            "files-are-broken", error=service.updater.errors.get(field(form, "problem"), "")
        )
    else:
        return context.done("/console")
    if "trial" in form:
        context.trials.start(found, key)
        return context.done(_TRIAL)
    action = rejudging.make_it_count(service, replace(found, runs_again=True))
    response = await act(context, form, lambda: action)
    service.draw_figures()
    return response


async def decide(request: Request) -> Response:
    context, form = await organiser_form(request)
    service, trials, asked = context.service, context.trials, field(form, "trial")
    if "discard" in form:
        trials.close(asked)
        return context.done("/console")

    def make() -> Action:
        if not (trial := trials.current) or trial.id != asked:
            raise Conflict("trial-is-stale")
        return rejudging.make_it_count(service, trial)

    response = await act(context, form, make)
    trials.close(asked)
    service.draw_figures()
    return response


ROUTES = [
    _route("clock", _clock),
    _route("reveal", _reveal),
    _route("announce", _announce),
    _route("answer", _answer),
    _route("overrule", _overrule, page=""),
    _route("withdraw", _withdraw, page=""),
    _route("reassign", _reassign, page=""),
    Route("/console/undo", take_back, methods=["POST"]),
    Route("/console/hand-in", hand_in, methods=["POST"]),
    Route("/console/rejudge", rejudge, methods=["POST"]),
    Route("/console/decide", decide, methods=["POST"]),
]
