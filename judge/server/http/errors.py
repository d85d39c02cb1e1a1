"""Saying no to a request, and the limits that lead to it."""

import time
from collections import defaultdict, deque

from judge.core.text.units import MIB

MAX_REQUEST_BYTES = 4 * MIB
MAX_UPLOAD_BYTES = MIB
MAX_UPLOAD_FILES = 200
MAX_TEXT_CHARACTERS = 4000
MAX_NAME_CHARACTERS = 32
MAX_CONTESTANTS = 2000
MAX_WAITING = 30  # for one contestant
MAX_STREAMS = 4000


class HttpError(Exception):
    """`message` is a sentence for the person who asked; ja.po translates it."""

    def __init__(self, status: int, message: str) -> None:
        super().__init__(message)
        self.status, self.message = status, message


def not_found() -> HttpError:
    return HttpError(404, "There is no such page.")


class RateLimiter:
    """At most `limit` uses a minute for each key."""

    def __init__(self, limit: int) -> None:
        self._limit = limit
        self._uses: dict[object, deque[float]] = defaultdict(lambda: deque(maxlen=limit))

    def check(self, key: object) -> None:
        uses = self._uses.get(key, ())
        if len(uses) == self._limit and time.monotonic() - self._uses[key][0] < 60:
            raise HttpError(
                429, f"That is more than {self._limit} in a minute. Wait, then try again."
            )

    def use(self, key: object) -> None:
        self.check(key)
        self._uses[key].append(time.monotonic())
