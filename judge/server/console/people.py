"""The console's page of people, and its actions."""

from dataclasses import dataclass

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from judge.event import people
from judge.server.console.forms import act, chosen, organiser_form
from judge.server.http.context import RequestContext, field

_PAGE = "/console/people"


@dataclass(frozen=True)
class Person:
    id: int
    name: str
    removed: bool
    link: str


def page(request: Request) -> Response:
    context = RequestContext(request)
    context.organiser()
    everyone = [
        Person(who.id, who.name, who.removed, context.personal_link(who))
        for who in context.service.store.state.contestants.values()
    ]
    return context.page("console_people.html", people=everyone, csrf=context.csrf("organiser"))


async def rename(request: Request) -> Response:
    context, form = await organiser_form(request)
    service = context.service
    who = chosen(form, "contestant", service.store.state.contestants)
    name = people.clean_name(field(form, "name"))
    return await act(context, form, lambda: people.rename(service, who, name), _PAGE)


async def remove(request: Request) -> Response:
    context, form = await organiser_form(request)
    service = context.service
    who, removed = (
        chosen(form, "contestant", service.store.state.contestants),
        "restore" not in form,
    )
    return await act(context, form, lambda: people.set_removed(service, who, removed), _PAGE)


ROUTES = [
    Route(_PAGE, page),
    Route("/console/rename", rename, methods=["POST"]),
    Route("/console/remove", remove, methods=["POST"]),
]
