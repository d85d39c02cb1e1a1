"""The console's tab for the presentation round."""

from dataclasses import dataclass
from typing import get_args

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from judge.contest.model import Contestant
from judge.core.problem import Localized
from judge.event.errors import Invalid
from judge.event.presenting import running_order as order
from judge.event.presenting.choices import presented_by
from judge.report.model import url_name
from judge.report.names import is_among
from judge.server.console.forms import act, chosen, organiser_form
from judge.server.http.context import RequestContext, field
from judge.server.presenting.choosing import Solution
from judge.server.presenting.following import Stage, presentation_of, stage_of

_PAGE = "/console/presentation"
_ARRANGEMENTS = {"shuffle": order.shuffle, "time": order.by_solve_time, "name": order.by_name}


@dataclass(frozen=True)
class Presenter:
    """`shows` has each problem's title, with their slides for it."""

    id: int
    name: str
    is_anonymous: bool
    is_private: bool
    shows: list[tuple[Localized, list[Solution]]]


@dataclass(frozen=True)
class ChairView:
    """`problems` are the open ones, by their key."""

    stage: Stage
    can_start: bool
    problems: dict[str, Localized]
    presenters: list[Presenter]
    csrf: str

    @staticmethod
    def of(context: RequestContext) -> "ChairView":
        service = context.service
        contest, private = service.contest, service.event.publishing.private_source
        state, rows = contest.state, contest.scoreboard(public=False).by_contestant
        titles = {s: service.version(s, contest).problem.title for s in contest.open_problems}

        def presenter(who: Contestant) -> Presenter:
            cells, shows = rows[who.id].cells, []
            for slug, title in titles.items():
                if slug in cells and (own := presented_by(state, who.id, slug, cells[slug])):
                    shows.append((title, [Solution.of(service, contest, each) for each in own]))
            is_private = is_among([who.name], private)
            return Presenter(who.id, who.name, order.is_anonymous(service, who), is_private, shows)

        return ChairView(
            stage_of(contest),
            contest.phase != "before" and not contest.is_frozen,
            {url_name(slug): title for slug, title in titles.items()},
            sorted(map(presenter, order.running_order(state)), key=lambda each: each.is_anonymous),
            context.csrf("organiser"),
        )


def page(request: Request) -> Response:
    context = RequestContext(request)
    context.organiser()
    return context.page("console_presentation.html", view=ChairView.of(context))


async def live(request: Request) -> Response:
    context = RequestContext(request)
    context.organiser()
    return context.stream(
        lambda: ChairView.of(context),
        lambda view: context.render("console_presentation_live.html", view=view),
        0.3,
    )


async def present(request: Request) -> Response:
    context, form = await organiser_form(request)
    presentation = presentation_of(context)
    make = presentation.stop if "stop" in form else presentation.start
    return await act(context, form, make, _PAGE if "from_tab" in form else "/console")


async def reorder(request: Request) -> Response:
    context, form = await organiser_form(request)
    service, how = context.service, field(form, "how")
    if arrange := _ARRANGEMENTS.get(how):
        return await act(context, form, lambda: arrange(service), f"{_PAGE}#order")
    if not (where := next((move for move in get_args(order.Move) if move == how), None)):
        raise Invalid("malformed")
    who = chosen(form, "contestant", service.store.state.contestants)
    target = f"{_PAGE}#turn-{who.id}"
    return await act(context, form, lambda: order.move(service, who, where), target)


ROUTES = [
    Route(_PAGE, page),
    Route(f"/live{_PAGE}", live),
    Route("/console/present", present, methods=["POST"]),
    Route("/console/running-order", reorder, methods=["POST"]),
]
