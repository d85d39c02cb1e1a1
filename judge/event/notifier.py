"""Waking the open pages whose content may have changed."""

import asyncio
import contextlib
from collections import defaultdict
from collections.abc import Iterator

# Topics. A contestant's id is one too.
EVERYONE, RECORDS = "everyone", "records"
Topic = str | int


class ChangeNotifier:
    """Tells listeners in the event loop about changes that any thread has made."""

    def __init__(self) -> None:
        self._listeners: dict[Topic, set[asyncio.Event]] = defaultdict(set)
        self._loop: asyncio.AbstractEventLoop | None = None

    @property
    def listeners(self) -> int:
        return len(self._listeners[EVERYONE])

    @contextlib.contextmanager
    def listen(self, topic: Topic) -> Iterator[asyncio.Event]:
        self._loop = asyncio.get_running_loop()
        changed = asyncio.Event()
        for each in (EVERYONE, topic):
            self._listeners[each].add(changed)
        try:
            yield changed
        finally:
            for each in (EVERYONE, topic):
                self._listeners[each].discard(changed)

    def notify(self, topic: Topic = RECORDS) -> None:
        """Any thread may call this. Whatever the topic, the records have changed."""
        if self._loop:
            with contextlib.suppress(RuntimeError):  # The loop has closed.
                self._loop.call_soon_threadsafe(self._wake, topic)

    def _wake(self, topic: Topic) -> None:
        for changed in (*self._listeners[topic], *self._listeners[RECORDS]):
            changed.set()
