"""The organiser's console."""

import time
from collections.abc import Callable
from dataclasses import asdict

from starlette.concurrency import run_in_threadpool
from starlette.datastructures import FormData
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from judge.contest.model import Contestant
from judge.event.intake import NAME_TAKEN, admit, check_files, clean_name, clean_text, take
from judge.event.notifier import RECORDS
from judge.event.presentation import write_presentation
from judge.event.service import EventService, new_token
from judge.server.http.context import RequestContext, field, see
from judge.server.http.errors import HttpError, not_found
from judge.server.http.uploads import read_upload
from judge.store.events import NameTaken

_LONGEST_MINUTES = 365 * 24 * 60


def _number(form: FormData, name: str) -> int:
    text = field(form, name).strip()
    if not (text.isdecimal() and len(text) < 10 and int(text) <= _LONGEST_MINUTES):
        raise HttpError(400, f"`{name}` has to be a whole number.")
    return int(text)


def _chosen(room: EventService, form: FormData) -> Contestant:
    if who := room.store.records.contestants.get(_number(form, "contestant")):
        return who
    raise not_found()


def _clock(room: EventService, form: FormData) -> None:
    clock, now, action = room.contest.clock, time.time(), field(form, "action")
    if action == "extend":
        # A cell that stayed revealed would show the verdicts of the extra time.
        room.store.set(clock=asdict(clock.extend(now, 60 * _number(form, "minutes"))), revealed=[])
    elif action in ("start", "pause", "end"):
        room.store.set(clock=asdict(getattr(clock, action)(now)))
    else:
        raise not_found()


def _announce(room: EventService, form: FormData) -> None:
    room.store.post(time.time(), None, announcement=clean_text(field(form, "text")))


def _answer(room: EventService, form: FormData) -> None:
    room.store.answer(_number(form, "message"), clean_text(field(form, "text")), "public" in form)


def _reveal(room: EventService, form: FormData) -> None:
    contest = room.contest
    if room.phase != "ended":
        raise HttpError(409, "End the event first.")
    if any(not contest.is_late(submission) for submission in room.waiting()):
        raise HttpError(409, "Wait until every submission has been judged.")
    if "all" not in form and (cell := contest.next_to_reveal()):
        room.store.set(revealed=[*contest.revealed, cell])
    else:
        room.store.set(thawed_at=time.time())


def _rejudge(room: EventService, form: FormData) -> None:
    if "submission" in form:
        room.store.set(rejudge=[_number(form, "submission")])
        return
    room.shelf.reload(field(form, "problem"), always_rejudge=True)
    room.draw_figures()


def _rename(room: EventService, form: FormData) -> None:
    try:
        room.store.rename(_chosen(room, form), clean_name(field(form, "name")))
    except NameTaken:
        raise HttpError(409, NAME_TAKEN) from None


def _remove(room: EventService, form: FormData) -> None:
    room.store.set_removed(_chosen(room, form), "restore" not in form)


def _present(room: EventService, form: FormData) -> None:
    if "stop" not in form:
        if room.phase == "before" or room.contest.is_frozen(time.time()):
            raise HttpError(409, "The presentation shows every verdict: start and unfreeze first.")
        write_presentation(room)
    room.store.set(presenting="stop" not in form)


_ACTIONS: dict[str, Callable[[EventService, FormData], None]] = {
    "clock": _clock,
    "announce": _announce,
    "answer": _answer,
    "reveal": _reveal,
    "rejudge": _rejudge,
    "rename": _rename,
    "remove": _remove,
    "present": _present,
}


async def act(request: Request) -> Response:
    visit, name = RequestContext(request), request.path_params["action"]
    visit.organiser()
    if name not in _ACTIONS:
        raise not_found()
    await run_in_threadpool(_ACTIONS[name], visit.room, await visit.form("organiser"))
    visit.room.changed()
    return see("/console/people" if name in ("rename", "remove") else "/console")


async def hand_in(request: Request) -> Response:
    visit = RequestContext(request)
    visit.organiser()
    room, form = visit.room, await visit.form("organiser")
    if not (edition := room.shelf.editions.get(field(form, "problem"))):
        raise not_found()
    name = clean_name(field(form, "name"))
    minute = _number(form, "minute") if field(form, "minute") else None
    if minute is not None and minute * 60 > room.contest.clock.elapsed(time.time()):
        raise HttpError(400, "The clock has not reached that minute.")
    upload = await read_upload(form, edition.problem, room.event.languages)
    check_files(upload.files, upload.is_folder)  # Before a new name joins.
    known = (who for who in room.store.records.present if who.name.casefold() == name.casefold())
    who = next(known, None) or await run_in_threadpool(admit, room, name, new_token())
    submission = await run_in_threadpool(
        take, room, who, edition.problem, upload, field(form, "key"), minute
    )
    return see(f"/submissions/{submission.id}")


def page(request: Request) -> Response:
    visit, name = RequestContext(request), request.path_params.get("name", "home")
    visit.organiser()
    if name not in ("home", "people", "submissions"):
        raise not_found()
    return visit.page(f"console_{name}.html")


async def live(request: Request) -> Response:
    visit = RequestContext(request)
    visit.organiser()
    return visit.stream(RECORDS, lambda: run_in_threadpool(visit.render, "console_live.html"), 0.5)


ROUTES = [
    Route("/console", page),
    Route("/live/console", live),
    Route("/console/hand-in", hand_in, methods=["POST"]),
    Route("/console/{action}", act, methods=["POST"]),
    Route("/console/{name}", page),
]
