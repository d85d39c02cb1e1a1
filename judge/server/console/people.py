"""The console's page of people, its actions, and the slips that it prints."""

from collections.abc import Iterable
from dataclasses import dataclass
from urllib.parse import urlsplit

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from judge.contest.model import Contestant
from judge.core.text.names import name_key
from judge.event.console.actions import Action
from judge.event.people import membership
from judge.event.people.invitations import Invitation, invited_by, last_invitation, personal_code
from judge.event.service import new_token
from judge.server.console.forms import act, chosen, number, organiser_form
from judge.server.http.context import RequestContext, field
from judge.server.http.errors import HttpError, not_found
from judge.server.http.qr import qr_element

_PAGE = "/console/people"


@dataclass(frozen=True)
class Person:
    id: int
    name: str
    removed: bool
    link: str
    code: str


@dataclass(frozen=True)
class PeopleView:
    """`people` are those whom `search` finds. `invited` came by the log's entry `invitation`.

    It has its own `key`, as a new one for each update would make every row differ.
    """

    people: list[Person]
    search: str
    present: int
    removed: int
    invitation: int | None
    invited: int
    csrf: str
    key: str


def _persons(context: RequestContext, contestants: Iterable[Contestant]) -> list[Person]:
    return [
        Person(who.id, who.name, who.removed, context.personal_link(who), personal_code(who.token))
        for who in contestants
    ]


def _view(context: RequestContext, key: str) -> PeopleView:
    state, search = context.service.store.state, context.request.query_params.get("q", "").strip()
    everyone, wanted = state.contestants.values(), name_key(search)
    entry, present = last_invitation(state), len(state.present())
    return PeopleView(
        _persons(context, (who for who in everyone if not wanted or wanted in name_key(who.name))),
        search,
        present,
        len(everyone) - present,
        entry.id if entry else None,
        len(invited_by(state, entry)) if entry else 0,
        context.csrf("organiser"),
        key,
    )


def _is_loopback(address: str) -> bool:
    host = urlsplit(address).hostname or ""
    return host in ("localhost", "::1") or host.startswith("127.")


def page(request: Request) -> Response:
    context = RequestContext(request)
    context.organiser()
    return context.page(
        "console_people.html",
        view=_view(context, new_token()),
        is_invited=context.service.event.hosting.is_invited,
        address=context.address,
        is_loopback=_is_loopback(context.address),
    )


async def live(request: Request) -> Response:
    context, key = RequestContext(request), new_token()
    context.organiser()
    return context.stream(
        lambda: _view(context, key), lambda view: context.render("people_live.html", view=view), 0.5
    )


def slips(request: Request) -> Response:
    """Everyone's, one person's, or those of one invitation."""
    context = RequestContext(request)
    context.organiser()
    state, asked = context.service.store.state, request.path_params
    wanted = [who for who in state.present() if asked.get("number", who.id) == who.id]
    if "entry" in asked:
        entry = state.log.get(asked["entry"])
        wanted = invited_by(state, entry) if entry else []
    if asked and not wanted:
        raise not_found()
    return context.page(
        "slips.html",
        slips=[(who, qr_element(who.link)) for who in _persons(context, wanted)],
        address=context.address,
        is_loopback=_is_loopback(context.address),
    )


async def invite(request: Request) -> Response:
    context, form = await organiser_form(request)
    service = context.service
    column = number(form, "column") if field(form, "column").strip() else None

    def make() -> Action:
        invitation = Invitation.of(service.store.state, field(form, "names"), column)
        if objection := invitation.objection:
            raise HttpError(400, objection)
        return invitation.action(service)

    return await act(context, form, make, _PAGE)


async def rename(request: Request) -> Response:
    context, form = await organiser_form(request)
    service = context.service
    who = chosen(form, "contestant", service.store.state.contestants)
    name = membership.clean_name(field(form, "name"))
    return await act(context, form, lambda: membership.rename(service, who, name), _PAGE)


async def remove(request: Request) -> Response:
    context, form = await organiser_form(request)
    who = chosen(form, "contestant", context.service.store.state.contestants)
    make = membership.restore if "restore" in form else membership.remove
    return await act(context, form, lambda: make(context.service, who), _PAGE)


ROUTES = [
    Route(_PAGE, page),
    Route("/live/people", live),
    Route("/console/slips", slips),
    Route("/console/slips/{number:int}", slips),
    Route("/console/slips/invited/{entry:int}", slips),
    Route("/console/invite", invite, methods=["POST"]),
    Route("/console/rename", rename, methods=["POST"]),
    Route("/console/remove", remove, methods=["POST"]),
]
