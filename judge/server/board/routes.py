"""The projector's page, and who is shown how to join on it."""

import hmac

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from judge.core.text.messages import Message
from judge.event.notifier import RECORDS
from judge.server.board.cache import BoardCache, page_of
from judge.server.http.context import RequestContext, same, see
from judge.server.http.errors import HttpError, not_found
from judge.server.http.qr import qr_response

# A large room has hundreds of boards open, and each change is sent to all of them.
_LARGE_ROOM, _LARGE_ROOM_PAUSE_S = 50, 2.0


def _asked_page(request: Request) -> int | None:
    asked = request.query_params.get("page", "")
    return max(1, int(asked)) if asked.isascii() and asked.isdigit() and len(asked) < 5 else None


def _parts(context: RequestContext, page: int | None) -> tuple[str, ...]:
    cache: BoardCache = context.request.app.state.board
    return cache.parts(context.service, context.locale, page)


def _projector_cookie(context: RequestContext) -> tuple[str, str]:
    """The name and value that say that a browser has shown this event's join code."""
    service = context.service
    key, text = service.organiser_token.encode(), f"board {service.join_code}".encode()
    digest = hmac.new(key, text, "sha256").hexdigest()
    return f"board-{digest[:8]}", digest[8:]


def _knows_code(context: RequestContext) -> bool:
    name, value = _projector_cookie(context)
    return same(context.request.cookies.get(name, ""), value)


def _brings_code(context: RequestContext) -> bool:
    """The printed link has it. A guess here counts as one at /join does."""
    code = context.request.query_params.get("code")
    if code is None or context.service.event.hosting.is_invited:
        return False
    context.rates.wrong_codes.check(context.client)
    if not same(code.lower(), context.service.join_code.lower()):
        context.rates.wrong_codes.use(context.client)
        raise HttpError(404, Message.of("wrong-link"))
    return True


def _own_row(context: RequestContext) -> str:
    me, scoreboard = context.me, context.service.contest.scoreboard(public=True)
    if not me or (row := scoreboard.by_contestant.get(me.id)) not in scoreboard.rows:
        return "/board"
    return f"/board?page={page_of(scoreboard.rows.index(row))}#row-{me.id}"


async def board(request: Request) -> Response:
    context = RequestContext(request)
    if request.query_params.get("page") == "me":
        return see(_own_row(context))
    page, me, brings_code = _asked_page(request), context.me, _brings_code(context)
    # A stranger who finds the server is not told how to join.
    is_told = brings_code or _knows_code(context) or context.is_organiser or me
    join_url = context.join_url if is_told else None
    if context.service.event.hosting.is_invited:  # There, a slip's code is what lets one in.
        join_url = f"{context.address}/in"
    response = context.page(
        "board.html",
        parts=_parts(context, page),
        page=page,
        me=me.id if me else None,
        join_url=join_url,
        has_qr_code=not context.service.event.hosting.is_invited,
        csrf=context.csrf("organiser") if context.is_organiser else None,
    )
    if brings_code:  # The code's image needs it, as do the board's own links.
        response.set_cookie(*_projector_cookie(context), httponly=True, samesite="lax")
    return response


async def board_live(request: Request) -> Response:
    context, page = RequestContext(request), _asked_page(request)
    shown: tuple[str, ...] = ()

    def what_changed(parts: tuple[str, ...]) -> str:
        nonlocal shown
        earlier, shown = shown, parts
        return "".join(part for part in parts if part not in earlier)

    is_large = context.service.notifier.listeners > _LARGE_ROOM and not context.is_organiser
    pause_s = _LARGE_ROOM_PAUSE_S if is_large else 0.2
    return context.streams.open(RECORDS, lambda: _parts(context, page), what_changed, pause_s)


async def join_code(request: Request) -> Response:
    context = RequestContext(request)
    if not _knows_code(context):
        context.member()
    if context.service.event.hosting.is_invited:
        raise not_found()
    return qr_response(context.join_url)


ROUTES = [
    Route("/board", board),
    Route("/live/board", board_live),
    Route("/join.svg", join_code),
]
