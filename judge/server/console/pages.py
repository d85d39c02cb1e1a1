"""The organiser's console."""

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from judge.server.console.views import console_view, problem_states
from judge.server.http.context import RequestContext
from judge.server.http.errors import not_found
from judge.server.pages.views import StandingsView, submission_views


def page(request: Request) -> Response:
    context = RequestContext(request)
    context.organiser()
    service, csrf = context.service, context.csrf("organiser")
    contest = service.contest
    state = contest.state
    match request.path_params.get("name", "home"):
        case "home":
            return context.page(
                "console_home.html",
                view=console_view(service, csrf),
                join_url=context.join_url,
                problems=problem_states(service, contest),
                names=[who.name for who in state.present()],
                is_presenting=contest.is_presenting,
            )
        case "submissions":
            board = contest.scoreboard(public=False)
            return context.page(
                "console_submissions.html",
                submissions=submission_views(service, contest, state.submissions.values())[::-1],
                standings=StandingsView.of(service, contest, board, board.standings()),
            )
    raise not_found()


async def live(request: Request) -> Response:
    context = RequestContext(request)
    context.organiser()
    service, csrf = context.service, context.csrf("organiser")
    return context.stream(lambda: console_view(service, csrf), "console_live.html", 0.5)


ROUTES = [
    Route("/console", page),
    Route("/live/console", live),
    Route("/console/{name}", page),
]
