"""The routes of the ICPC Contest API, version 2023-06, read-only."""

import io
import time
import zipfile
from functools import lru_cache

from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from judge import __version__
from judge.contest.model import Upload
from judge.server.contest_api.feed import feed
from judge.server.contest_api.objects import access
from judge.server.contest_api.snapshot import Snapshot, Snapshots
from judge.server.contest_api.values import Json, abstime, reltime
from judge.server.http.context import RequestContext
from judge.server.http.errors import HttpError, not_found

_ABOUT = {
    "version": "2023-06",
    "version_url": "https://ccs-specs.icpc.io/2023-06/contest_api",
    "provider": {"name": "judge", "version": __version__},
}
_snapshots_of = lru_cache(maxsize=1)(Snapshots)  # A process serves one room.


def _challenge() -> Response:
    message = "Send the organiser's token as the password, or no credentials for the public view."
    headers = {"WWW-Authenticate": 'Basic realm="judge"'}
    return JSONResponse({"code": 401, "message": message}, 401, headers)


def _filtered(request: Request, members: dict[str, Json]) -> list[Json]:
    asked = request.query_params.multi_items()
    wanted = [(name, value or None) for name, value in asked if name.endswith("_id")]
    return [each for each in members.values() if all(each.get(k) == v for k, v in wanted)]


def _scoreboard(request: Request, snapshot: Snapshot) -> Json:
    if request.query_params.get("group_id"):
        raise HttpError(400, "This contest has no groups.")
    # Not the time of the last change, which would tell when a frozen submission was judged.
    now, clock = time.time(), snapshot.view.clock
    return {
        "time": abstime(now),
        "contest_time": reltime(0 if clock.started_at is None else clock.elapsed(now)),
        "state": snapshot.state,
        "rows": snapshot.rows,
    }


def _archive(upload: Upload) -> Response:
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        for file in upload.files:
            archive.writestr(file.path, file.data)
    headers = {"Content-Disposition": 'attachment; filename="files.zip"'}
    return Response(data.getvalue(), headers=headers, media_type="application/zip")


def _in_contest(visit: RequestContext, snapshot: Snapshot, path: list[str]) -> Response:
    request, room, collections = visit.request, visit.room, snapshot.collections
    match path:
        case []:
            return JSONResponse(snapshot.contest)
        case ["access"]:
            return JSONResponse(access(snapshot.view))
        case ["state"]:
            return JSONResponse(snapshot.state)
        case ["scoreboard"]:
            return JSONResponse(_scoreboard(request, snapshot))
        case ["event-feed"]:
            if "since_token" in request.query_params:
                raise HttpError(400, "This feed has no tokens. Read it again from the start.")
            return feed(room.notifier, lambda: _snapshots_of(room).current(visit.is_organiser))
        case [kind] if kind in collections:
            return JSONResponse(_filtered(request, collections[kind]))
        case [kind, key] if key in collections.get(kind, ()):
            return JSONResponse(collections[kind][key])
        case ["submissions", key, "files"] if key in collections["submissions"]:
            return _archive(room.store.upload(int(key))) if visit.is_organiser else _challenge()
    raise not_found()


def answer(request: Request) -> Response:
    visit = RequestContext(request)
    if "authorization" in request.headers and not visit.is_organiser:
        return _challenge()
    snapshot = _snapshots_of(visit.room).current(visit.is_organiser)
    match [part for part in request.path_params.get("path", "").split("/") if part]:
        case []:
            return JSONResponse(_ABOUT)
        case ["contests"]:
            return JSONResponse([snapshot.contest])
        case ["contests", key, *rest] if key == snapshot.contest["id"]:
            return _in_contest(visit, snapshot, rest)
    raise not_found()


ROUTES = [Route("/api", answer), Route("/api/{path:path}", answer)]
