"""Who is in an event, and under which name."""

from judge.contest.contest import Contest
from judge.contest.model import Contestant
from judge.contest.state import EventState
from judge.core.text.lookalikes import NameIndex, is_visible, look_alike, normalised
from judge.core.text.messages import Message
from judge.core.text.names import name_key
from judge.event.console.actions import Action
from judge.event.errors import Conflict, Forbidden, Invalid
from judge.event.service import EventService
from judge.report.names import is_among

MAX_NAME_CHARACTERS = 32
MAX_CONTESTANTS = 2000


def clean_name(text: str) -> str:
    """Normalised and with nothing invisible, so that one name cannot pass for another."""
    if len(text) > 10 * MAX_NAME_CHARACTERS:  # Normalising is quadratic in a run of accents.
        raise Invalid("bad-name", limit=MAX_NAME_CHARACTERS)
    name = normalised(text)
    if not (is_visible(name) and 0 < len(name) <= MAX_NAME_CHARACTERS):
        raise Invalid("bad-name", limit=MAX_NAME_CHARACTERS)
    return name


def known_as(state: EventState, name: str) -> Contestant | None:
    """Even one who was removed."""
    everyone = state.contestants.values()
    return next((who for who in everyone if name_key(who.name) == name_key(name)), None)


def left_by_undo(state: EventState) -> set[int | None]:
    """Those who are out only because what entered them was undone. Their names are free again."""
    last = {
        change.number: entry
        for entry in state.log.values()
        for change in entry.changes
        if change.fact == "removed"
    }
    out = {who.id for who in state.contestants.values() if who.removed}
    return {
        n for n, entry in last.items() if n in out and entry.what.code in ("invited", "took-in")
    }


def _check_free(state: EventState, name: str, owner: Contestant | None = None) -> None:
    """Those who were removed keep their names, as they may come back."""
    others = NameIndex(who.name for who in state.contestants.values() if who != owner)
    rivals = others.like(name)
    if name_key(name) in map(name_key, rivals):
        raise Conflict("name-taken")
    for rival in rivals:
        # An event from an earlier release may hold such a pair already.
        if not (owner and look_alike(owner.name, rival)):
            raise Conflict("name-alike", name=rival)


def admit(service: EventService, name: str, token: str) -> Contestant:
    """The same `token` again gives the first contestant back."""
    with service.store.transaction() as transaction:
        state = transaction.state
        if not (contestant := state.holder_of(token)):
            if len(state.contestants) >= MAX_CONTESTANTS:
                raise Conflict("event-full")
            _check_free(state, name := clean_name(name))
            contestant = service.store.join(name, token)
    if contestant.removed:
        raise Forbidden("removed")
    service.notifier.notify()
    return contestant


def rename(service: EventService, who: Contestant, name: str) -> Action:
    """`name` is a clean one, or one that they have had."""
    publishing = service.event.publishing

    def apply(contest: Contest) -> None:
        _check_free(contest.state, name, contest.state.contestants[who.id])
        # event.yaml keeps things back by name, and would no longer cover this person.
        for listed in (publishing.anonymous, publishing.private_source):
            if is_among([who.name], listed) and not is_among([name], listed):
                service.store.configure(presenting=False)
        service.store.rename(who, name)

    return Action(Message.of("renamed", old=who.name, new=name), apply)


def remove(service: EventService, who: Contestant) -> Action:
    warnings = [Message.of("will-be-shut-out")]
    if count := len(service.store.state.submissions_of(who.id)):
        warnings.append(Message.of("submissions-stop-counting", count=count))
    return Action(
        Message.of("removed-someone", name=who.name),
        lambda _: service.store.set_removed(who, True),
        (*warnings, Message.of("can-be-restored")),
    )


def restore(service: EventService, who: Contestant) -> Action:
    return Action(
        Message.of("restored-someone", name=who.name),
        lambda _: service.store.set_removed(who, False),
    )
