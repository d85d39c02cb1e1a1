"""The routes of the console's pages. Each page is a view, and a template that stays live."""

from collections.abc import Callable

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from judge.server.console.listings import log, submission_list, true_standings
from judge.server.console.overview import overview
from judge.server.console.trial import trial_view
from judge.server.http.context import RequestContext
from judge.server.http.errors import not_found

_PAUSE_S = 0.5
_VIEWS: dict[str, Callable[[RequestContext], object]] = {
    "home": overview,
    "submissions": submission_list,
    "standings": true_standings,
    "trial": trial_view,
    "log": log,
}


def _asked(request: Request) -> tuple[RequestContext, str]:
    context, name = RequestContext(request), request.path_params.get("name", "home")
    context.organiser()
    if name not in _VIEWS:
        raise not_found()
    return context, name


def _render(context: RequestContext, name: str, view: object) -> str:
    join_url = None if context.service.event.hosting.is_invited else context.join_url
    csrf = context.csrf("organiser")
    return context.render(f"console_{name}.html", view=view, csrf=csrf, join_url=join_url)


def page(request: Request) -> Response:
    context, name = _asked(request)
    return context.page(
        "console_page.html",
        live_address=f"/live/console/{name}?{request.url.query}",
        content=_render(context, name, _VIEWS[name](context)),
    )


async def live(request: Request) -> Response:
    context, name = _asked(request)
    shown: list[object] = []

    def render(_: object) -> str:
        """A view may read every submission, so it is made here, away from the event loop."""
        if (fresh := [_VIEWS[name](context)]) == shown:
            return ""
        shown[:] = fresh
        return _render(context, name, fresh[0])

    # Each wake-up counts as a change.
    return context.stream(object, render, _PAUSE_S)


ROUTES = [
    Route("/console", page),
    Route("/live/console", live),
    Route("/console/{name}", page),
    Route("/live/console/{name}", live),
]
