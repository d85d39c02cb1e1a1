"""One writer for an event."""

import contextlib
import fcntl
from collections.abc import Callable, Iterator

from judge.core.errors import mistake
from judge.spec.event import Event
from judge.store.events import EventStore


@contextlib.contextmanager
def open_for_writing(event: Event, remedy: str, say: Callable[[str], None]) -> Iterator[EventStore]:
    """The kernel drops the lock with the process, so a killed server leaves none behind."""
    event.state_folder.mkdir(mode=0o700, exist_ok=True)
    with (event.state_folder / "serve.lock").open("a") as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            cause = "`judge serve` or `judge rejudge` is already running on this event"
            raise mistake(event.root.resolve(), cause, remedy) from None
        with contextlib.closing(EventStore.open(event.database, say)) as store:
            yield store
