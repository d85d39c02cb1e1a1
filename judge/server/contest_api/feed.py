"""The Contest API's event feed: the difference between one snapshot and the next."""

import asyncio
import json
from collections.abc import AsyncIterator, Callable, Iterator

from sse_starlette import EventSourceResponse, ServerSentEvent
from starlette.concurrency import run_in_threadpool
from starlette.responses import Response

from judge.event.notifier import RECORDS, ChangeNotifier
from judge.server.contest_api.snapshot import KINDS, Snapshot
from judge.server.contest_api.values import Json

_KEEP_ALIVE_S = 2
_PAUSE_S = 0.2


class _Newline(ServerSentEvent):
    def encode(self) -> bytes:
        return b"\n"


def changes(old: Snapshot | None, new: Snapshot) -> Iterator[tuple[str, str | None, Json | None]]:
    """In an order that leaves no reference dangling, and no verdict behind `finalized`."""
    if not old or old.contest != new.contest:
        yield "contest", None, new.contest
    # Only the rows that changed can have changed a team, a submission or a judgement.
    come = new.view.board.changed_rows(old.view.board) if old else None
    gone = old.view.board.changed_rows(new.view.board) if old else None
    deleted = []
    for kind in KINDS:
        known, members = old.collection(kind, gone) if old else {}, new.collection(kind, come)
        yield from ((kind, key, each) for key, each in members.items() if known.get(key) != each)
        deleted += [(kind, key, None) for key in known if key not in members]
    yield from reversed(deleted)
    if not old or old.state != new.state:
        yield "state", None, new.state


def _lines(old: Snapshot | None, new: Snapshot) -> bytes:
    events = ({"type": kind, "id": key, "data": data} for kind, key, data in changes(old, new))
    return "".join(f"{json.dumps(event)}\n" for event in events).encode()


def feed(notifier: ChangeNotifier, current: Callable[[], Snapshot]) -> Response:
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
