"""How much the server takes."""

import time
from collections import defaultdict, deque
from dataclasses import dataclass, field

from judge.core.text.messages import Message
from judge.core.text.units import KIB, MIB
from judge.server.http.errors import HttpError

MAX_REQUEST_BYTES = 4 * MIB
# For a URL-encoded form, which is slow to decode. Programs come in multipart forms or as JSON.
MAX_TEXT_FORM_BYTES = 256 * KIB
# A path with its query. `int` refuses a number a few times as long.
MAX_ADDRESS_CHARACTERS = 1000
RUNS_A_MINUTE, HINTS_A_MINUTE = 12, 3


class RateLimiter:
    """At most `limit` uses a minute for each key."""

    def __init__(self, limit: int) -> None:
        self._limit = limit
        self._uses: dict[object, deque[float]] = defaultdict(lambda: deque(maxlen=limit))

    def check(self, key: object) -> None:
        uses = self._uses.get(key, ())
        if len(uses) == self._limit and time.monotonic() - self._uses[key][0] < 60:
            raise HttpError(429, Message.of("too-fast", limit=self._limit))

    def use(self, key: object) -> None:
        self.check(key)
        self._uses[key].append(time.monotonic())


@dataclass(frozen=True)
class Rates:
    """The first two go by address, and the rest by contestant.

    `runs` and `hints` count what is started. `presses` counts every request for either, repeats
    included, apart from `posts` so that none of them can cost a submission.
    """

    wrong_codes: RateLimiter = field(default_factory=lambda: RateLimiter(30))
    joins: RateLimiter = field(default_factory=lambda: RateLimiter(600))
    posts: RateLimiter = field(default_factory=lambda: RateLimiter(60))
    presses: RateLimiter = field(default_factory=lambda: RateLimiter(60))
    runs: RateLimiter = field(default_factory=lambda: RateLimiter(RUNS_A_MINUTE))
    hints: RateLimiter = field(default_factory=lambda: RateLimiter(HINTS_A_MINUTE))
