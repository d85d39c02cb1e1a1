"""The projector's page, and the results site during the presentation round."""

import time
from pathlib import Path

from starlette.requests import Request
from starlette.responses import FileResponse, Response
from starlette.routing import Route

from judge.contest.contest import Contest
from judge.core.files import is_safe_path
from judge.event.notifier import RECORDS
from judge.event.presentation import site_folder
from judge.server.http.context import RequestContext
from judge.server.http.errors import not_found
from judge.server.http.qr import qr_response

ROWS_A_PAGE = 50
# A large room has hundreds of boards open, and each change is sent to all of them.
_LARGE_ROOM, _LARGE_ROOM_PAUSE_S = 50, 2.0


class BoardCache:
    """Everyone sees the same board, so each version of it is rendered once."""

    def __init__(self) -> None:
        self._state: tuple[Contest, str, bool] | None = None
        self._pages: dict[tuple[str, int], str] = {}

    def html(self, visit: RequestContext) -> str:
        contest, now = visit.room.contest, time.time()
        state = (contest, contest.clock.phase(now), contest.is_frozen(now))
        if state != self._state:
            self._state, self._pages = state, {}
        rows, asked = contest.public_rows, visit.request.query_params.get("page", "")
        pages = max(1, -(-len(rows) // ROWS_A_PAGE))
        latest = None
        if contest.revealed and not contest.thawed_at:
            who, slug = contest.revealed[-1]
            latest = (contest.records.contestants[who].name, slug)
        if asked.isascii() and asked.isdigit() and len(asked) < 5:
            page = min(max(1, int(asked)), pages)
        else:  # Follow the reveal.
            place = next(
                (n for n, row in enumerate(rows) if latest and row.contestant == latest[0]), 0
            )
            page = place // ROWS_A_PAGE + 1
        key = (visit.locale, page)
        if key not in self._pages:
            shown = rows[(page - 1) * ROWS_A_PAGE : page * ROWS_A_PAGE]
            self._pages[key] = visit.render(
                "board_live.html", rows=shown, page=page, pages=pages, latest=latest
            )
        return self._pages[key]


async def board(request: Request) -> Response:
    visit = RequestContext(request)
    return visit.page("board.html", standings=request.app.state.board.html(visit))


async def board_live(request: Request) -> Response:
    visit = RequestContext(request)
    cache: BoardCache = request.app.state.board

    async def html() -> str:
        return cache.html(visit)

    is_large = visit.room.notifier.listeners > _LARGE_ROOM and not visit.is_organiser
    return visit.stream(RECORDS, html, _LARGE_ROOM_PAUSE_S if is_large else 0.2)


async def join_code(request: Request) -> Response:
    visit = RequestContext(request)
    visit.member()
    return qr_response(visit.room.join_url)


def results(request: Request) -> Response:
    visit, name = RequestContext(request), request.path_params["name"]
    visit.member()
    path: Path = site_folder(visit.room) / name
    if not (
        visit.room.store.records.settings.get("presenting")
        and is_safe_path(name)
        and path.is_file()
    ):
        raise not_found()
    return FileResponse(path)


ROUTES = [
    Route("/board", board),
    Route("/live/board", board_live),
    Route("/join.svg", join_code),
    Route("/results/{name:path}", results),
]
