"""Keeping parts of a page up to date, with server-sent events."""

import asyncio
import contextlib
import random
import time
from collections.abc import AsyncIterator, Callable
from functools import lru_cache
from typing import TypeVar

from sse_starlette import EventSourceResponse, ServerSentEvent
from starlette.concurrency import run_in_threadpool
from starlette.responses import Response

from judge.event.notifier import ChangeNotifier, Topic
from judge.server.http.errors import HttpError

_WORK_S, _REST_S = 0.003, 0.002
_THREADS = 3
# A page that misses two of these takes its connection for dead: see assets/stream.js.
_HEARTBEAT_S = 5

View = TypeVar("View")


class Streams:
    """All of a server's open pages.

    One announcement wakes every one of them. They take turns, and rest now and then, so that a
    request that comes meanwhile waits for a few pages and not for all.
    """

    def __init__(self, notifier: ChangeNotifier, now: Callable[[], float]) -> None:
        self._notifier, self._now = notifier, now
        self._turn, self._worked_s = asyncio.Lock(), 0.0
        self._threads = asyncio.Semaphore(_THREADS)

    @contextlib.asynccontextmanager
    async def _in_turn(self) -> AsyncIterator[None]:
        async with self._turn:
            # A lock that is never held across a wait lets everyone through in one step of the loop.
            await asyncio.sleep(_REST_S if self._worked_s > _WORK_S else 0)
            if self._worked_s > _WORK_S:
                self._worked_s = 0.0
            started = time.perf_counter()
            yield
            self._worked_s += time.perf_counter() - started

    def open(
        self,
        topic: Topic,
        view: Callable[[], View],
        render: Callable[[View], str | Callable[[], str]],
        pause_s: float = 0.05,
    ) -> Response:
        """Send `view()` now, and whenever it has changed, until it raises HttpError.

        `render` gives the text, or a function that may block to make it. That takes no turn.
        """

        async def events() -> AsyncIterator[bytes]:
            shown: list[View] = []
            with self._notifier.listen(topic) as changed, contextlib.suppress(HttpError):
                yield self._time().encode()
                while True:
                    async with self._in_turn():
                        changed.clear()
                        fresh = [view()]
                        html, shown = render(fresh[0]) if fresh != shown else "", fresh
                    if not isinstance(html, str):
                        async with self._threads:
                            html = await run_in_threadpool(html)
                    if html:
                        yield _encoded(html)
                    await asyncio.sleep(pause_s)
                    await changed.wait()

        # Pages that opened together, as after a restart, must not all be due at once.
        ping_s = random.uniform(_HEARTBEAT_S / 2, _HEARTBEAT_S)
        return EventSourceResponse(
            events(), ping=ping_s, ping_message_factory=self._time, send_timeout=30
        )

    def _time(self) -> ServerSentEvent:
        return ServerSentEvent(str(self._now()), event="time", retry=2000)


@lru_cache(maxsize=16)
def _encoded(html: str) -> bytes:
    """Hundreds of boards are sent the same text."""
    return ServerSentEvent(html).encode()
