"""Entering a list of people, and the short codes on their slips."""

import hashlib
import hmac
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache, reduce

from judge.contest.contest import Contest
from judge.contest.model import Contestant, LogEntry
from judge.contest.state import EventState
from judge.core.text.excerpt import printable
from judge.core.text.lists import shortened
from judge.core.text.lookalikes import NameIndex
from judge.core.text.messages import Message
from judge.core.text.names import name_key
from judge.event.console.actions import Action
from judge.event.errors import Conflict, Invalid, TooLarge
from judge.event.people.membership import MAX_CONTESTANTS, clean_name, left_by_undo
from judge.event.people.name_list import NameList, read_names
from judge.event.service import CODE_LETTERS, EventService, new_token

MAX_LIST_CHARACTERS = 500_000
_LISTED_NAMES, _LISTED_FAULTS = 24, 5
_CODE_LENGTH = 10  # 49 bits


@lru_cache(maxsize=2 * MAX_CONTESTANTS)
def personal_code(token: str) -> str:
    """Short enough to type. It comes from the token, so it holds at any address of the server."""
    number, base = (
        int.from_bytes(hashlib.sha256(f"code {token}".encode()).digest()),
        len(CODE_LETTERS),
    )
    code = "".join(CODE_LETTERS[number // base**place % base] for place in range(_CODE_LENGTH))
    return f"{code[:5]}-{code[5:]}"


def holder_of_code(state: EventState, typed: str) -> Contestant | None:
    """Letter case, width, spaces and dashes make no difference."""
    letters = "".join(c for c in name_key(typed[:100]) if c.isascii() and c.isalnum())
    code, people = f"{letters[:5]}-{letters[5:]}", state.contestants.values()
    return next((w for w in people if hmac.compare_digest(personal_code(w.token), code)), None)


def last_invitation(state: EventState) -> LogEntry | None:
    entries = reversed(list(state.log.values()))
    return next((e for e in entries if e.what.code == "invited" and not e.is_undone), None)


def invited_by(state: EventState, entry: LogEntry) -> list[Contestant]:
    """Those who are still in."""
    numbers = {change.number for change in entry.changes if change.subject == "contestant"}
    return [who for who in state.present() if who.id in numbers]


@dataclass
class Invitation:
    """A pasted list, sorted against those whom the event knows. `faults` name its bad lines."""

    pasted: NameList
    new: list[str] = field(default_factory=list)
    repeated: list[str] = field(default_factory=list)
    present: list[str] = field(default_factory=list)
    removed: list[str] = field(default_factory=list)
    faults: list[Message] = field(default_factory=list)

    @staticmethod
    def of(state: EventState, text: str, column: int | None = None) -> "Invitation":
        if len(text) > MAX_LIST_CHARACTERS:
            raise TooLarge("list-too-long", limit=MAX_LIST_CHARACTERS)
        pasted = read_names(text, column)
        if len(pasted.names) > 2 * MAX_CONTESTANTS:  # Not worth sorting, even with repeats.
            raise Conflict("too-many-people", limit=MAX_CONTESTANTS)
        invitation = Invitation(pasted)
        invitation._sort(state)
        return invitation

    def _sort(self, state: EventState) -> None:
        known, uninvited, seen = _by_key(state), left_by_undo(state), set[str]()
        index = NameIndex(who.name for who in known.values())
        for line, written in self.pasted.names.items():
            if not (name := self._cleaned(line, written)):
                continue
            who = known.get(key := name_key(name))
            if key in seen:
                self.repeated.append(name)
            elif who and who.id not in uninvited:
                (self.removed if who.removed else self.present).append(who.name)
            elif not who and (rivals := index.like(name)):
                self._blame(line, name, Message.of("name-alike", name=rivals[0]))
            else:
                self.new.append(name)
                index.add(name)
            seen.add(key)

    def _cleaned(self, line: int, written: str) -> str | None:
        if not written:
            why = Message.of("no-name-in-column", column=self.pasted.column or 1)
            self.faults.append(Message.of("on-line", line=line, why=why))
        elif "\n" in written:
            self._blame(line, written, Message.of("name-spans-lines"))
        else:
            try:
                return clean_name(written)
            except Invalid as refusal:
                self._blame(line, written, refusal.message)
        return None

    def _blame(self, line: int, written: str, why: Message) -> None:
        text = shortened(printable(" ".join(written.split())), 48)
        self.faults.append(Message.of("on-line-with", line=line, text=text, why=why))

    @property
    def objection(self) -> Message | None:
        """Why nobody can be invited from it."""
        if self.faults:
            first = Message.of("bad-lines", count=len(self.faults))
            return reduce(Message.then, self.faults[:_LISTED_FAULTS], first)
        if not self.new:
            return reduce(Message.then, self._notes(), Message.of("nobody-new"))
        return None

    def _notes(self) -> Iterator[Message]:
        if self.pasted.column:
            yield Message.of("column-used", column=self.pasted.column)
        if self.pasted.heading:
            yield Message.of("heading-left-out", text=shortened(self.pasted.heading, 48))
        if self.repeated:
            yield Message.of("names-repeated", names=_listed(self.repeated))
        if self.present:
            yield Message.of("names-present", count=len(self.present), names=_listed(self.present))
        if self.removed:
            yield Message.of("names-removed", names=_listed(self.removed))

    def action(self, service: EventService) -> Action:
        def apply(contest: Contest) -> None:
            known, store = _by_key(contest.state), service.store
            index = NameIndex(who.name for who in known.values())
            if len(known.keys() | map(name_key, self.new)) > MAX_CONTESTANTS:
                raise Conflict("too-many-people", limit=MAX_CONTESTANTS)
            for name in self.new:
                if (who := known.get(name_key(name))) and who.removed:
                    store.rename(who, name)
                    store.set_removed(who, False)
                elif rivals := index.like(name):  # They have joined since the list was read.
                    raise Conflict("name-alike", name=rivals[0])
                else:
                    store.join(name, new_token())

        what = Message.of("invited", count=len(self.new), names=_listed(self.new, 3))
        return Action(
            what, apply, (Message.of("names-new", names=_listed(self.new)), *self._notes())
        )


def _by_key(state: EventState) -> dict[str, Contestant]:
    return {name_key(who.name): who for who in state.contestants.values()}


def _listed(names: Sequence[str], most: int = _LISTED_NAMES) -> str:
    """With the last, which shows that a long list was read to its end."""
    return " / ".join(names if len(names) <= most else [*names[: most - 1], "…", names[-1]])
