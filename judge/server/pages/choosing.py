"""A contestant's choice of what to show in the presentation."""

import re
from dataclasses import dataclass

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from judge.contest.model import Submission
from judge.core.text.messages import Message
from judge.event.choices import can_be_shown, choose
from judge.server.http.context import RequestContext, field
from judge.server.http.errors import not_found


@dataclass(frozen=True)
class Choice:
    """What show_choice.html needs."""

    number: int
    is_shown: bool
    csrf: str


def choice_view(context: RequestContext, submission: Submission) -> Choice | None:
    """Only for its author, and only if it could have a slide."""
    me = context.me
    if not (me and me.id == submission.contestant and can_be_shown(submission)):
        return None
    return Choice(submission.id, submission.is_shown, context.csrf("contestant"))


def _origin_of(request: Request) -> str:
    """The form is on several pages, and with scripts off it returns to the one that it was on."""
    found = re.fullmatch(r"https?://[^/]+(/(?:\w[!-~]*)?)", request.headers.get("referer", ""))
    return found[1] if found else "/presentation"


async def show(request: Request) -> Response:
    context, number = RequestContext(request), request.path_params["number"]
    service, who = context.service, context.contestant()
    if number not in service.store.state.own.get(who.id, ()):
        raise not_found()
    context.rates.posts.use(who.id)
    # It says what is wanted and does not toggle, so sending it again changes nothing.
    is_shown = field(await context.form("contestant"), "shown") == "yes"
    await run_in_threadpool(choose, service, who, number, is_shown)
    said = (
        Message.of("chosen", number=number) if is_shown else Message.of("unchosen", number=number)
    )
    return context.done(f"{_origin_of(request)}#show-{number}", said)


ROUTES = [Route("/submissions/{number:int}/show", show, methods=["POST"])]
