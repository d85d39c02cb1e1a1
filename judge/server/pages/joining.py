"""Getting in: a new contestant, one on another device, and the organiser."""

import re

from pydantic import BaseModel
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from judge.event.intake import admit
from judge.event.service import new_token
from judge.server.http.context import RequestContext, field, same, see
from judge.server.http.errors import HttpError

_WRONG_LINK = "This link is not right. Check it against the one you were given."


class _Application(BaseModel):
    """The sender picks its token, so that it can ask again if the answer is lost."""

    name: str
    token: str


async def join(request: Request) -> Response:
    visit = RequestContext(request)
    room = visit.room
    room.wrong_codes.check(visit.client)
    if not same(request.path_params["code"].lower(), room.join_code.lower()):
        room.wrong_codes.use(visit.client)
        raise HttpError(404, _WRONG_LINK)
    if request.method != "POST":
        return see("/") if visit.me else visit.page("join.html", token=new_token())
    room.joins.use(visit.client)
    if visit.is_program:
        asked = _Application.model_validate_json(await request.body())
    else:
        form = await visit.form(None)
        asked = _Application(name=field(form, "name"), token=field(form, "token"))
    if not re.fullmatch(r"[\w-]{32,64}", asked.token, re.ASCII):
        raise HttpError(400, _WRONG_LINK)
    who = visit.holder_of(asked.token) or await run_in_threadpool(
        admit, room, asked.name, asked.token
    )
    if visit.is_program:
        return JSONResponse({"name": who.name})
    return visit.sign_in("contestant", who.token, "/")


async def resume(request: Request) -> Response:
    visit = RequestContext(request)
    if who := visit.holder_of(request.path_params["token"]):
        return visit.sign_in("contestant", who.token, "/")
    raise HttpError(404, _WRONG_LINK)


async def organiser(request: Request) -> Response:
    visit = RequestContext(request)
    if same(request.path_params["token"], visit.room.organiser_token):
        return visit.sign_in("organiser", visit.room.organiser_token, "/console")
    raise HttpError(404, _WRONG_LINK)


ROUTES = [
    Route("/join/{code}", join, methods=["GET", "POST"]),
    Route("/resume/{token}", resume),
    Route("/organiser/{token}", organiser),
]
