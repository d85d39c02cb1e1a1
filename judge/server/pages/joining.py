"""Getting in and out: a new contestant, one with a personal link or a code, and the organiser."""

import hashlib
import re

from pydantic import BaseModel
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from judge.contest.model import Contestant
from judge.core.text.messages import Message
from judge.event.people.invitations import holder_of_code, personal_code
from judge.event.people.membership import admit
from judge.event.service import new_token
from judge.server.http.context import RequestContext, field, same, see
from judge.server.http.errors import HttpError

_WRONG_LINK, _REMOVED = Message.of("wrong-link"), Message.of("removed")
_TOKEN = re.compile(r"[\w-]{32,64}", re.ASCII)
_PENDING_S = 24 * 3600


class _Application(BaseModel):
    """The sender picks its token, so that it can ask again if the answer is lost."""

    name: str
    token: str


class _Code(BaseModel):
    code: str


def _pending_cookie(context: RequestContext) -> str:
    """It holds the join form's token, so that a reload finds the account of a lost answer."""
    event = hashlib.sha256(f"joining {context.service.organiser_token}".encode())
    return f"joining-{event.hexdigest()[:8]}"


def _become(context: RequestContext, token: str, target: str = "/") -> Response:
    """The browser is then the holder of `token`, and of no other."""
    response = context.sign_in("contestant", token, target)
    if _pending_cookie(context) in context.request.cookies:
        response.delete_cookie(_pending_cookie(context))
    return response


def _join_page(context: RequestContext) -> Response:
    if context.me:
        return see("/")
    token = context.request.cookies.get(_pending_cookie(context), "")
    if context.service.store.state.holder_of(token):
        return _become(context, token)
    if context.service.event.hosting.is_invited:
        return _code_page(context)
    token = token if _TOKEN.fullmatch(token) else new_token()
    response = context.page("join.html", token=token, join_url=context.join_url)
    response.set_cookie(_pending_cookie(context), token, _PENDING_S, httponly=True, samesite="lax")
    return response


async def join(request: Request) -> Response:
    context = RequestContext(request)
    service = context.service
    context.rates.wrong_codes.check(context.client)
    if not same(request.path_params["code"].lower(), service.join_code.lower()):
        context.rates.wrong_codes.use(context.client)
        raise HttpError(404, _WRONG_LINK)
    if request.method != "POST":
        return _join_page(context)
    context.rates.joins.use(context.client)
    if context.is_program:
        asked = _Application.model_validate_json(await request.body())
    else:
        form = await context.form(None)
        asked = _Application(name=field(form, "name"), token=field(form, "token"))
    if not _TOKEN.fullmatch(asked.token):
        raise HttpError(400, _WRONG_LINK)
    if service.event.hosting.is_invited and not service.store.state.holder_of(asked.token):
        raise HttpError(403, Message.of("invited-only"))
    who = context.holder_of(asked.token) or await run_in_threadpool(
        admit, service, asked.name, asked.token
    )
    if context.is_program:
        return JSONResponse({"name": who.name})
    return _become(context, who.token)


def _code_page(context: RequestContext) -> Response:
    is_invited = context.service.event.hosting.is_invited
    return context.page("code.html", is_invited=is_invited, address=context.address)


def _present(who: Contestant | None, otherwise: Message) -> Contestant:
    if not who or who.removed:
        raise HttpError(404, _REMOVED if who else otherwise)
    return who


async def by_code(request: Request) -> Response:
    """The code on a slip stands for a personal link, which is too long to type."""
    context = RequestContext(request)
    if request.method != "POST":
        if not (typed := request.path_params.get("code")):
            return _code_page(context)
    elif context.is_program:
        typed = _Code.model_validate_json(await request.body()).code
    else:
        typed = field(await context.form(None), "code")
    context.rates.wrong_codes.check(context.client)
    if not (found := holder_of_code(context.service.store.state, typed)):
        context.rates.wrong_codes.use(context.client)
    who = _present(found, Message.of("wrong-code"))
    if context.is_program:
        return JSONResponse({"token": who.token})
    return context.done(f"/resume/{who.token}")


def _leaving_page(context: RequestContext, me: Contestant, newcomer: str | None) -> Response:
    return context.page(
        "leaving.html",
        newcomer=newcomer,
        personal_link=context.personal_link(me),
        code=personal_code(me.token),
        address=context.address,
        csrf=context.csrf("contestant"),
    )


async def resume(request: Request) -> Response:
    """A browser that is someone else's is asked first."""
    context = RequestContext(request)
    who = _present(context.service.store.state.holder_of(request.path_params["token"]), _WRONG_LINK)
    if (me := context.me) and me.id != who.id:
        if request.method != "POST":
            return _leaving_page(context, me, who.name)
        await context.form("contestant")
    return _become(context, who.token)


async def sign_out(request: Request) -> Response:
    context = RequestContext(request)
    me = context.me
    if request.method != "POST":
        return _leaving_page(context, me, None) if me else see("/in")
    if me:  # Otherwise it is sent again, or by someone who was removed and has nothing to lose.
        await context.form("contestant")
    return _become(context, "", "/in")


async def organiser(request: Request) -> Response:
    context = RequestContext(request)
    if same(request.path_params["token"], context.service.organiser_token):
        return context.sign_in("organiser", context.service.organiser_token, "/console")
    raise HttpError(404, _WRONG_LINK)


ROUTES = [
    Route("/join/{code}", join, methods=["GET", "POST"]),
    Route("/in", by_code, methods=["GET", "POST"]),
    Route("/in/{code}", by_code),
    Route("/resume/{token}", resume, methods=["GET", "POST"]),
    Route("/sign-out", sign_out, methods=["GET", "POST"]),
    Route("/organiser/{token}", organiser),
]
