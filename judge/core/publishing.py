"""What an event lets the public see."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Publishing:
    all_cases: bool = False
    anonymous: frozenset[str] = frozenset()
    private_source: frozenset[str] = frozenset()
    lines: dict[str, int] = field(default_factory=dict)  # Where event.yaml has each name.
