"""An event kept by the rules in docs/board.md alone, with none of the product's code."""

from dataclasses import dataclass, field
from fractions import Fraction


@dataclass
class Try:
    """`result` is a verdict with its points, or None while it waits."""

    who: int
    slug: str
    at: float
    self_reported: bool = False
    result: tuple[str, Fraction] | None = None
    overrule: tuple[str, Fraction] | None = None
    withdrawn: bool = False


@dataclass
class Recount:
    """`elapsed`, `end` and `freeze` are in seconds of contest time."""

    scoring: str
    problems: list[str]
    end: float
    freeze: float | None
    elapsed: float = 0
    is_paused: bool = False
    is_thawed: bool = False
    revealed: set = field(default_factory=set)
    names: dict = field(default_factory=dict)
    removed: set = field(default_factory=set)
    tries: dict = field(default_factory=dict)

    def __post_init__(self):
        self.freeze_length = self.freeze is not None and self.end - self.freeze

    @property
    def has_ended(self):
        return self.elapsed >= self.end

    @property
    def has_frozen(self):
        return self.freeze is not None and self.elapsed >= self.freeze

    def wait(self, seconds):
        self.elapsed += 0 if self.is_paused else seconds

    def extend(self, seconds):
        end = max(self.end, self.elapsed) + seconds
        if self.freeze is not None and not self.has_frozen:
            self.freeze += seconds
        elif self.freeze_length and (self.freeze is None or self.is_thawed):
            self.freeze = max(self.elapsed, end - self.freeze_length)
        self.end, self.revealed, self.is_thawed = end, set(), False

    def finish(self):
        if not self.has_ended:
            self.elapsed += 0.001 * self.is_paused  # What came in the pause was on time.
            self.freeze = self.freeze if self.has_frozen else None
            self.end, self.is_paused = self.elapsed, False

    def waiting(self):
        return [
            number
            for number, one in self.tries.items()
            if not (one.result or one.withdrawn or one.who in self.removed)
        ]

    def _results(self, who, slug, public):
        hides = public and self.freeze is not None and not self.is_thawed
        hides = hides and (who, slug) not in self.revealed
        return [
            (one.at, *(one.overrule or one.result))
            for one in sorted(self.tries.values(), key=lambda one: one.at)
            if (one.who, one.slug) == (who, slug)
            and one.result
            and one.at < self.end
            and not one.withdrawn
            and (self.scoring == "casual" or not one.self_reported)
            and not (hides and one.at >= self.freeze)
        ]

    def _totals(self, who, public):
        """What ranks them, the greatest first, and what is shown."""
        minutes, penalty, points = [], 0, 0
        for slug in self.problems:
            results = [one for one in self._results(who, slug, public) if one[1] != "JE"]
            verdicts = [verdict for _, verdict, _ in results]
            points += max((score for *_, score in results), default=0)
            if "AC" in verdicts:
                first = verdicts.index("AC")
                minutes.append(int(results[first][0] // 60))
                penalty += minutes[-1] + 20 * sum(v not in ("CE", "SKIP") for v in verdicts[:first])
        return {
            "casual": (len(minutes), [len(minutes)]),
            "icpc": ((len(minutes), -penalty, -max(minutes, default=0)), [len(minutes), penalty]),
            "points": (points, [round(float(points), 2)]),
        }[self.scoring]

    def standings(self, public=False):
        """Rank, name and totals, sorted."""
        totals = {who: self._totals(who, public) for who in self.names if who not in self.removed}
        return sorted(
            (1 + sum(other > merit for other, _ in totals.values()), self.names[who], *shown)
            for who, (merit, shown) in totals.items()
        )

    def solvers(self, slug):
        present = (who for who in self.names if who not in self.removed)
        return sum("AC" in [one[1] for one in self._results(who, slug, False)] for who in present)
