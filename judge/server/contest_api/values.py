"""How the Contest API spells ids and times."""

import hashlib
import math
import re
from datetime import UTC, datetime
from typing import Any

Json = dict[str, Any]

# Short enough to stay an ID behind `first-to-solve-`.
_PLAIN_ID = re.compile(r"\w([\w.-]{0,19}[\w-])?", re.ASCII)


def as_id(name: str) -> str:
    """The name itself if it can be, and otherwise a stand-in that never changes."""
    if _PLAIN_ID.fullmatch(name):
        return name
    start = re.sub(r"\W+", "_", name, flags=re.ASCII)[:12]
    return f"{start}-{hashlib.sha256(name.encode(errors='replace')).hexdigest()[:8]}"


def abstime(at: float | None) -> str | None:
    if at is None:
        return None
    return datetime.fromtimestamp(at, UTC).isoformat(timespec="milliseconds")


def reltime(seconds: float) -> str:
    """Rounded down, so that a submission stays in its minute."""
    milliseconds = math.floor(round(seconds * 1000, 4))
    minutes, rest = divmod(abs(milliseconds), 60_000)
    sign = "-" if milliseconds < 0 else ""
    return f"{sign}{minutes // 60}:{minutes % 60:02}:{rest // 1000:02}.{rest % 1000:03}"
