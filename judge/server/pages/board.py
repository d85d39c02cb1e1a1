"""The projector's page."""

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from judge.contest.contest import Contest
from judge.event.notifier import RECORDS
from judge.server.http.context import RequestContext
from judge.server.http.qr import qr_response
from judge.server.pages.views import StandingsView, Status

ROWS_A_PAGE = 50
_NOTICES = 3
# A large room has hundreds of boards open, and each change is sent to all of them.
_LARGE_ROOM, _LARGE_ROOM_PAUSE_S = 50, 2.0


class BoardCache:
    """The board's text, rendered once for each change, as everyone sees the same."""

    def __init__(self) -> None:
        self._contest: Contest | None = None
        self._pages: dict[tuple[str, str], str] = {}

    def html(self, context: RequestContext) -> str:
        if (contest := context.service.contest) is not self._contest:
            self._contest, self._pages = contest, {}
        key = (context.locale, _asked_page(context, contest))
        if key not in self._pages:
            self._pages[key] = _render(context, contest, key[1])
        return self._pages[key]


def _page_count(contest: Contest) -> int:
    return max(1, -(-len(contest.scoreboard(public=True).rows) // ROWS_A_PAGE))


def _asked_page(context: RequestContext, contest: Contest) -> str:
    """Empty for whichever page the reveal has reached."""
    asked = context.request.query_params.get("page", "")
    if asked.isascii() and asked.isdigit() and len(asked) < 5:
        return str(min(max(1, int(asked)), _page_count(contest)))
    return ""


def _render(context: RequestContext, contest: Contest, asked: str) -> str:
    board, settings = contest.scoreboard(public=True), contest.state.settings
    latest = None
    if settings.revealed and not settings.thawed_at:
        latest = board.by_contestant.get(settings.revealed[-1][0])
    page = int(asked) if asked else 1 + (board.rows.index(latest) if latest else 0) // ROWS_A_PAGE
    rows = board.standings((page - 1) * ROWS_A_PAGE, page * ROWS_A_PAGE)
    name = latest.contestant.name if latest else None
    return context.render(
        "board_live.html",
        status=Status.of(contest, _NOTICES),
        standings=StandingsView.of(context.service, contest, board, rows, name),
        page=page,
        pages=_page_count(contest),
    )


async def board(request: Request) -> Response:
    context = RequestContext(request)
    return context.page(
        "board.html",
        board=request.app.state.board.html(context),
        page=request.query_params.get("page", ""),
        # A stranger who finds the server is not told how to join.
        join_url=context.join_url if context.is_organiser or context.me else None,
    )


async def board_live(request: Request) -> Response:
    context = RequestContext(request)
    cache: BoardCache = request.app.state.board

    async def as_it_is(html: str) -> str:
        return html

    is_large = context.service.notifier.listeners > _LARGE_ROOM and not context.is_organiser
    pause_s = _LARGE_ROOM_PAUSE_S if is_large else 0.2
    return context.streams.open(RECORDS, lambda: cache.html(context), as_it_is, pause_s)


async def join_code(request: Request) -> Response:
    context = RequestContext(request)
    context.member()
    return qr_response(context.join_url)


ROUTES = [
    Route("/board", board),
    Route("/live/board", board_live),
    Route("/join.svg", join_code),
]
