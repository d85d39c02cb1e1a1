"""The Contest API's event feed: the difference between one snapshot and the next."""

import asyncio
import json
from collections.abc import AsyncIterator, Callable, Iterator

from sse_starlette import EventSourceResponse, ServerSentEvent
from starlette.concurrency import run_in_threadpool
from starlette.responses import Response

from judge.event.notifier import RECORDS, ChangeNotifier
from judge.server.contest_api.snapshot import Snapshot
from judge.server.contest_api.values import Json
from judge.server.http.errors import MAX_STREAMS, HttpError

_KEEP_ALIVE_S = 2
_PAUSE_S = 0.2


class _Newline(ServerSentEvent):
    def encode(self) -> bytes:
        return b"\n"


def _changes(old: Snapshot | None, new: Snapshot) -> Iterator[tuple[str, str | None, Json | None]]:
    """In an order that leaves no reference dangling, and no verdict behind `finalized`."""
    if not old or old.contest != new.contest:
        yield "contest", None, new.contest
    for kind, members in new.collections.items():
        known = old.collections[kind] if old else {}
        yield from ((kind, key, each) for key, each in members.items() if known.get(key) != each)
    for kind, known in reversed(old.collections.items()) if old else ():
        yield from ((kind, key, None) for key in known if key not in new.collections[kind])
    if not old or old.state != new.state:
        yield "state", None, new.state


def _lines(old: Snapshot | None, new: Snapshot) -> bytes:
    events = ({"type": kind, "id": key, "data": data} for kind, key, data in _changes(old, new))
    return "".join(f"{json.dumps(event)}\n" for event in events).encode()


def feed(notifier: ChangeNotifier, current: Callable[[], Snapshot]) -> Response:
    if notifier.listeners >= MAX_STREAMS:
        raise HttpError(503, "Too many pages are open.")

    async def chunks() -> AsyncIterator[bytes]:
        sent = None
        with notifier.listen(RECORDS) as changed:
            while True:
                changed.clear()
                fresh = await run_in_threadpool(current)
                if lines := await run_in_threadpool(_lines, sent, fresh):
                    yield lines
                sent = fresh
                await asyncio.sleep(_PAUSE_S)
                await changed.wait()

    # This response passes bytes through and ends when the server stops. Its keep-alive has a
    # timer of its own, so the rhythm says nothing about hidden verdicts.
    return EventSourceResponse(
        chunks(),
        media_type="application/x-ndjson",
        ping=_KEEP_ALIVE_S,
        ping_message_factory=_Newline,
        send_timeout=30,
    )
