"""Who is in an event, and under which name."""

import re
import unicodedata

from judge.contest.contest import Contest
from judge.contest.model import Contestant
from judge.contest.state import EventState
from judge.core.text.messages import Message
from judge.core.text.names import name_key
from judge.event.console.actions import Action
from judge.event.errors import Conflict, Forbidden, Invalid
from judge.event.service import EventService
from judge.report.names import is_among
from judge.store.events import NameTaken

MAX_NAME_CHARACTERS = 32
MAX_CONTESTANTS = 2000


def clean_name(text: str) -> str:
    """Normalised and with nothing invisible, so that one name cannot pass for another."""
    if len(text) > 10 * MAX_NAME_CHARACTERS:  # Normalising is quadratic in a run of accents.
        raise Invalid("bad-name", limit=MAX_NAME_CHARACTERS)
    name = " ".join(unicodedata.normalize("NFKC", text).split())
    is_invisible = (
        re.search("[\u034f\u115f\u1160\u2800\ufe00-\ufe0f]", name) or not name.isprintable()
    )
    if is_invisible or not 0 < len(name) <= MAX_NAME_CHARACTERS:
        raise Invalid("bad-name", limit=MAX_NAME_CHARACTERS)
    return name


def known_as(state: EventState, name: str) -> Contestant | None:
    return next((who for who in state.present() if name_key(who.name) == name_key(name)), None)


def admit(service: EventService, name: str, token: str) -> Contestant:
    if len(service.store.state.contestants) >= MAX_CONTESTANTS:
        raise Conflict("event-full")
    try:
        contestant = service.store.join(clean_name(name), token)
    except NameTaken:
        raise Conflict("name-taken") from None
    if contestant.removed:
        raise Forbidden("removed")
    service.notifier.notify()
    return contestant


def rename(service: EventService, who: Contestant, name: str) -> Action:
    """`name` is a clean one, or one that they have had."""
    publishing = service.event.publishing

    def apply(_: Contest) -> None:
        # event.yaml keeps things back by name, and would no longer cover this person.
        for listed in (publishing.anonymous, publishing.private_source):
            if is_among([who.name], listed) and not is_among([name], listed):
                service.store.configure(presenting=False)
        try:
            service.store.rename(who, name)
        except NameTaken:
            raise Conflict("name-taken") from None

    return Action(Message.of("renamed", old=who.name, new=name), apply)


def set_removed(service: EventService, who: Contestant, removed: bool) -> Action:
    return Action(
        Message.of("removed-someone" if removed else "restored-someone", name=who.name),
        lambda _: service.store.set_removed(who, removed),
    )
