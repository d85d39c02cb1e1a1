"""How a live event runs, as event.yaml has it."""

from dataclasses import dataclass
from typing import Literal

Scoring = Literal["casual", "icpc", "points"]


@dataclass(frozen=True)
class Rules:
    """`start` is a Unix time, or None for an event that is open at once."""

    start: float | Literal["manual"] | None = None
    duration_s: float | None = None
    freeze_s: float = 0.0
    scoring: Scoring = "casual"
    penalty_minutes: int = 20
    warmup: frozenset[str] = frozenset()
    join_code: str | None = None
    hosts: tuple[str, ...] = ()
    share_checkers: bool = True
