"""Getting in: a new contestant, one on another device, and the organiser."""

import re

from pydantic import BaseModel
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from judge.core.text.messages import Message
from judge.event.people import admit
from judge.event.service import new_token
from judge.server.http.context import RequestContext, field, same, see
from judge.server.http.errors import HttpError

_WRONG_LINK = Message.of("wrong-link")


class _Application(BaseModel):
    """The sender picks its token, so that it can ask again if the answer is lost."""

    name: str
    token: str


async def join(request: Request) -> Response:
    context = RequestContext(request)
    service = context.service
    context.rates.wrong_codes.check(context.client)
    if not same(request.path_params["code"].lower(), service.join_code.lower()):
        context.rates.wrong_codes.use(context.client)
        raise HttpError(404, _WRONG_LINK)
    if request.method != "POST":
        return (
            see("/")
            if context.me
            else context.page("join.html", token=new_token(), join_url=context.join_url)
        )
    context.rates.joins.use(context.client)
    if context.is_program:
        asked = _Application.model_validate_json(await request.body())
    else:
        form = await context.form(None)
        asked = _Application(name=field(form, "name"), token=field(form, "token"))
    if not re.fullmatch(r"[\w-]{32,64}", asked.token, re.ASCII):
        raise HttpError(400, _WRONG_LINK)
    who = context.holder_of(asked.token) or await run_in_threadpool(
        admit, service, asked.name, asked.token
    )
    if context.is_program:
        return JSONResponse({"name": who.name})
    return context.sign_in("contestant", who.token, "/")


async def resume(request: Request) -> Response:
    context = RequestContext(request)
    if who := context.holder_of(request.path_params["token"]):
        return context.sign_in("contestant", who.token, "/")
    raise HttpError(404, _WRONG_LINK)


async def organiser(request: Request) -> Response:
    context = RequestContext(request)
    if same(request.path_params["token"], context.service.organiser_token):
        return context.sign_in("organiser", context.service.organiser_token, "/console")
    raise HttpError(404, _WRONG_LINK)


ROUTES = [
    Route("/join/{code}", join, methods=["GET", "POST"]),
    Route("/resume/{token}", resume),
    Route("/organiser/{token}", organiser),
]
