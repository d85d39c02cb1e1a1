"""/presentation: one slide at a time, on the projector and on the screens that follow it."""

import re
import time
from dataclasses import dataclass, replace
from functools import partial
from typing import Literal

from markupsafe import Markup
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route

from judge.contest.contest import Contest
from judge.event.errors import Conflict, Invalid
from judge.event.presenting.choices import MAX_CHOSEN
from judge.event.presenting.presentation import Presentation
from judge.report.deck import Deck, Slide
from judge.report.pages import entry_texts
from judge.report.salvage import without_details, without_texts
from judge.server.console.forms import number, organiser_form
from judge.server.http.context import RequestContext, field
from judge.server.presenting.choosing import Offer, offers

Stage = Literal["not begun", "on", "stopped"]


def stage_of(contest: Contest) -> Stage:
    if contest.is_presenting and contest.open_problems:
        return "on"
    return "stopped" if contest.state.settings.presented else "not begun"


def presentation_of(context: RequestContext) -> Presentation:
    presentation: Presentation = context.request.app.state.presentation
    return presentation


@dataclass(frozen=True)
class RoundView:
    """Where the projector is. `slide` is empty while no edition is in hand.

    Only the organiser gets `tab`, which is the projector's, and `csrf`.
    """

    stage: Stage
    mark: str = ""
    slide: str = ""
    line: int = 0
    has_projector: bool = False
    tab: str = ""
    csrf: str = ""

    @staticmethod
    def of(context: RequestContext) -> "RoundView":
        contest, presentation = context.service.contest, presentation_of(context)
        if (stage := stage_of(contest)) != "on":
            return RoundView(stage)
        at = presentation.projector.position
        view = RoundView(stage, presentation.mark(contest), has_projector=bool(at.tab))
        if edition := presentation.in_hand(contest):
            slide = at.slide_in(edition.deck).id
            view = replace(view, slide=slide, line=at.line if slide == at.slide else 0)
        if context.is_organiser:
            view = replace(view, tab=at.tab, csrf=context.csrf("organiser"))
        return view


async def _deck(context: RequestContext) -> Deck | None:
    """None unless the round is on. While an old edition will do, only one visitor waits."""
    service, presentation = context.service, presentation_of(context)
    if stage_of(service.contest) != "on":
        return None
    edition = presentation.in_hand(service.contest) if presentation.turn.locked() else None
    if not edition:
        asked_at = time.monotonic()
        async with presentation.turn:
            edition = await run_in_threadpool(presentation.edition, asked_at)
    return edition.deck if stage_of(service.contest) == "on" else None


def _find(context: RequestContext, deck: Deck, wanted: str, author: str = "") -> Slide:
    at = presentation_of(context).projector.position
    return at.slide_in(deck) if wanted in ("", at.slide) else deck.find(wanted, author)


def _drawn(context: RequestContext, deck: Deck, slide: Slide) -> Markup:
    """This waits for the renderer, so it is not for the event loop."""
    before, after = deck.neighbours(slide.chapter)
    report, renderer = slide.chapter.report, context.service.renderer
    views = {"chapters": deck.chapters, "before": before, "after": after}
    draw = partial(context.render, "slide.html", **views, **entry_texts(report, renderer))
    try:
        return Markup(draw(slide=slide))
    except Exception as error:  # The projector has to be able to get past it.
        if not (entry := slide.entry):
            raise
        renderer.warn_once(
            f"warning: {report.place_of(entry)} is shown only in part, "
            f"as drawing it failed: {error!r:.200}"
        )
        bare = without_texts(without_details(entry))
        entries = [bare if each is entry else each for each in slide.chapter.entries]
        return Markup(draw(slide=replace(slide, chapter=replace(slide.chapter, entries=entries))))


async def page(request: Request) -> Response:
    context = RequestContext(request)
    context.member()
    deck = await _deck(context)

    def draw() -> Response:
        slide = deck and _find(context, deck, request.query_params.get("slide", ""))
        return context.page(
            "presentation.html",
            drawn=_drawn(context, deck, slide) if deck and slide else "",
            shown=slide.id if slide else "",
            round=RoundView.of(context),
            offers=offers(context),
            limit=MAX_CHOSEN,
        )

    return await run_in_threadpool(draw)


async def slide(request: Request) -> Response:
    """For the page's script. With no `slide`, it is the projector's."""
    context = RequestContext(request)
    context.member()
    if not (deck := await _deck(context)):
        raise Conflict("not-presenting")
    query = request.query_params
    found = _find(context, deck, query.get("slide", ""), query.get("author", ""))
    return HTMLResponse(await run_in_threadpool(_drawn, context, deck, found))


async def live(request: Request) -> Response:
    context = RequestContext(request)
    context.member()
    sent: list[list[Offer] | None] = []

    def render(views: tuple[RoundView, list[Offer] | None]) -> str:
        """The projector moves far more often than anyone chooses."""
        html = context.render("presentation_round.html", round=views[0], shown="")
        if sent != [views[1]]:
            sent[:] = [views[1]]
            html += context.render("presentation_choices.html", offers=views[1], limit=MAX_CHOSEN)
        return html

    return context.stream(lambda: (RoundView.of(context), offers(context)), render)


async def project(request: Request) -> Response:
    """The projector says where it is, or a tab asks to be the projector `instead_of` another."""
    context, form = await organiser_form(request)
    tab, line = field(form, "tab"), number(form, "line")
    if not re.fullmatch(r"[\w-]{1,64}", tab, re.ASCII):
        raise Invalid("malformed")
    if not (deck := await _deck(context)):
        raise Conflict("not-presenting")
    found = _find(context, deck, field(form, "slide"), field(form, "author"))
    projector = presentation_of(context).projector
    await run_in_threadpool(projector.show, tab, field(form, "instead_of"), found, line)
    return context.done("/presentation")


ROUTES = [
    Route("/presentation", page),
    Route("/presentation/slide", slide),
    Route("/presentation/projector", project, methods=["POST"]),
    Route("/live/presentation", live),
]
