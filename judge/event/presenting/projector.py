"""Which slide the room is looking at, and which browser tab decides that."""

import contextlib
import threading
from dataclasses import dataclass, replace

from judge.core.adapters import adapter
from judge.core.files import write_atomically
from judge.event.errors import Conflict
from judge.event.notifier import EVERYONE
from judge.event.service import EventService
from judge.report.deck import Deck, Slide


@dataclass(frozen=True)
class Position:
    """`line` is the first in view. `author` finds another slide if this one goes."""

    tab: str = ""
    slide: str = ""
    author: str = ""
    line: int = 0

    def slide_in(self, deck: Deck) -> Slide:
        """Only this may be shown: the names kept here may have been made anonymous since."""
        return deck.find(self.slide, self.author)


class Projector:
    """It is no part of the event's record, and a file of its own carries it over a restart."""

    def __init__(self, service: EventService) -> None:
        self._notifier, self._lock = service.notifier, threading.Lock()
        self._file = service.event.state_folder / "projector.json"
        self.position = Position()
        with contextlib.suppress(OSError, ValueError):
            self.position = adapter(Position).validate_json(self._file.read_bytes())

    def show(self, tab: str, instead_of: str, slide: Slide, line: int) -> None:
        """A tab takes over only from the one that it names, so a late request takes nothing."""
        fresh = Position(tab, slide.id, slide.author, line)
        with self._lock:
            if (earlier := self.position).tab not in (tab, instead_of):
                raise Conflict("projector-taken")
            if fresh != earlier:
                self.position = fresh
                self._notifier.notify(EVERYONE)
            if fresh != replace(earlier, line=line):  # Scrolling is not worth a write.
                write_atomically(self._file, [adapter(Position).dump_json(fresh)])
