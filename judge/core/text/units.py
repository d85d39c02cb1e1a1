"""Durations and sizes, as people write and read them."""

import re
import time
from typing import SupportsFloat

KIB, MIB, GIB = 1 << 10, 1 << 20, 1 << 30

_SECONDS = {"ms": 0.001, "s": 1.0, "m": 60.0, "min": 60.0, "h": 3600.0}
# Contest statements write MB and mean MiB.
_BYTES = {"b": 1, "kib": KIB, "kb": KIB, "mib": MIB, "mb": MIB, "gib": GIB, "gb": GIB}
_QUANTITY = re.compile(r"([0-9]{1,12}(?:\.[0-9]{1,9})?) ?([a-z]+)")


def _parse(text: str, units: dict[str, float] | dict[str, int]) -> float | None:
    match = _QUANTITY.fullmatch(text.strip().lower())
    return float(match[1]) * units[match[2]] if match and match[2] in units else None


def parse_seconds(text: str) -> float | None:
    return _parse(text, _SECONDS)


def parse_bytes(text: str) -> int | None:
    size = _parse(text, _BYTES)
    return None if size is None else round(size)


def show_seconds(seconds: float) -> str:
    if seconds >= 0.9995:
        return f"{round(seconds, 2):g} s"
    return f"{round(seconds * 1000, 1 if seconds < 0.01 else 0):g} ms"


def show_bytes(size: int) -> str:
    for unit, name in ((GIB, "GiB"), (MIB, "MiB"), (KIB, "KiB")):
        if size >= unit:
            return f"{round(size / unit, 1):g} {name}"
    return f"{size} B"


def show_points(points: SupportsFloat) -> str:
    """Scores are exact, and are rounded only here."""
    return f"{float(points):.2f}".rstrip("0").rstrip(".")


def show_clock(seconds: float) -> str:
    minutes, rest = divmod(int(seconds), 60)
    return f"{minutes // 60}:{minutes % 60:02}:{rest:02}"


def show_time_of_day(at: float) -> str:
    return time.strftime("%H:%M", time.localtime(at))
