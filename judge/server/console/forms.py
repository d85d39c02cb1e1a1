"""Reading the console's forms, and carrying out what they ask for."""

from collections.abc import Callable, Mapping
from typing import TypeVar

from starlette.concurrency import run_in_threadpool
from starlette.datastructures import FormData
from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from judge.core.text.messages import Message
from judge.event.console.actions import Action, perform, preview
from judge.server.http.context import RequestContext, field
from judge.server.http.errors import HttpError, not_found

_LONGEST_MINUTES = 365 * 24 * 60

Record = TypeVar("Record")


async def organiser_form(request: Request) -> tuple[RequestContext, FormData]:
    context = RequestContext(request)
    context.organiser()
    return context, await context.form("organiser")


def number(form: FormData, name: str) -> int:
    text = field(form, name).strip()
    if not (text.isdecimal() and len(text) < 10 and int(text) <= _LONGEST_MINUTES):
        raise HttpError(400, Message.of("not-a-number", field=name))
    return int(text)


def chosen(form: FormData, name: str, records: Mapping[int, Record]) -> Record:
    if found := records.get(number(form, name)):
        return found
    raise not_found()


def confirmation(
    context: RequestContext, form: FormData, action: Action, back: str
) -> Response | None:
    """For a form with `ask`: what the action would do, unless there is nothing to say."""
    if "ask" not in form or not (points := preview(context.service, action)):
        return None
    views = {"what": action.what, "points": points, "can_be_undone": action.can_be_undone}
    if context.is_scripted:
        return JSONResponse({"confirm": context.render("confirm_dialog.html", **views)})
    # A page cannot carry files over, so those are chosen again.
    fields = [(k, v if isinstance(v, str) else None) for k, v in form.multi_items() if k != "ask"]
    return context.page("confirm.html", 200, **views, fields=list(dict.fromkeys(fields)), back=back)


def done(context: RequestContext, target: str, what: Message) -> Response:
    return context.done(target, Message.of("done", action=what))


async def act(
    context: RequestContext, form: FormData, make: Callable[[], Action], target: str = "/console"
) -> Response:
    """Preview the action that `make` gives, or do it: once, however often the form is sent."""

    def answer() -> Response:
        key = context.key_of(form)
        if earlier := context.service.store.find_action(key):
            return done(context, target, earlier.what)
        if question := confirmation(context, form, action := make(), target):
            return question
        perform(context.service, action, key)
        return done(context, target, action.what)

    return await run_in_threadpool(answer)
