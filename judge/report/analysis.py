"""The figures and groupings that a setter would work out for a commentary."""

import statistics
from collections import defaultdict
from dataclasses import dataclass

from judge.core.results import Verdict
from judge.report.model import ProblemReport, SubmissionReport

# These say nothing about whether a program can answer a case.
_NOT_TRIED = (Verdict.AC, Verdict.SKIP, Verdict.JE, Verdict.CE)
_HARDEST_SHOWN = 6


@dataclass(frozen=True)
class Ratio:
    """A median, and the least and greatest over `rounds` rounds."""

    value: float
    low: float
    high: float
    rounds: int = 1

    @property
    def is_noise(self) -> bool:
        return self.rounds > 1 and self.low <= 1 <= self.high


def _comparable(entry: SubmissionReport, reference: SubmissionReport) -> bool:
    """Only right programs did the same work."""
    return entry is not reference and entry.grade.verdict == reference.grade.verdict == Verdict.AC


def _single(own: float | None, theirs: float | None) -> Ratio | None:
    return Ratio(own / theirs, own / theirs, own / theirs) if own and theirs else None


def time_ratio(entry: SubmissionReport, reference: SubmissionReport) -> Ratio | None:
    """From the interleaved rounds; failing those, from the one run that was graded."""
    if not _comparable(entry, reference):
        return None
    timing = entry.measurements.timing
    if (
        timing
        and (theirs := timing.references.get(reference.name))
        and min(*theirs, *timing.rounds) > 0
    ):
        ratios = [own / other for own, other in zip(timing.rounds, theirs, strict=True)]
        return Ratio(statistics.median(ratios), min(ratios), max(ratios), len(ratios))
    if entry.grade.worker != reference.grade.worker:  # Two machines' times cannot be compared.
        return None
    return _single(entry.grade.usage.cpu_s, reference.grade.usage.cpu_s)


def memory_ratio(entry: SubmissionReport, reference: SubmissionReport) -> Ratio | None:
    if not _comparable(entry, reference):
        return None
    return _single(entry.grade.usage.memory_bytes, reference.grade.usage.memory_bytes)


def is_mostly_startup(entry: SubmissionReport) -> bool:
    timing = entry.measurements.timing
    return bool(
        timing and timing.startup_s and 2 * timing.startup_s > statistics.median(timing.rounds)
    )


def failing_positions(entry: SubmissionReport) -> tuple[int, ...]:
    return tuple(n for n, case in enumerate(entry.grade.cases) if case.verdict not in _NOT_TRIED)


def hardest_cases(report: ProblemReport) -> list[tuple[int, list[str]]]:
    """The positions of the cases that caught most people, with those people.

    Where there are no people, the examples stand in for them.
    """
    caught: dict[int, dict[str, None]] = defaultdict(dict)
    for entry in report.counted or report.examples:
        for position in failing_positions(entry):
            caught[position][entry.author] = None
    order = sorted(caught, key=lambda position: (-len(caught[position]), position))
    return [(position, list(caught[position])) for position in order[:_HARDEST_SHOWN]]


def failure_groups(report: ProblemReport) -> list[tuple[tuple[int, ...], list[SubmissionReport]]]:
    """Submissions that fail exactly the same cases, which often share a mistake."""
    groups: dict[tuple[int, ...], list[SubmissionReport]] = defaultdict(list)
    for entry in (*report.counted, *report.examples):
        if positions := failing_positions(entry):
            groups[positions].append(entry)
    return sorted(groups.items(), key=lambda group: (-len(group[1]), len(group[0])))
