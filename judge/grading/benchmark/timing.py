"""Timing programs beside the references, in repeated and interleaved rounds."""

import contextlib
import statistics
from collections.abc import Sequence

from judge.core.measurements import Timing
from judge.core.problem import Case, Problem
from judge.core.program import Source
from judge.core.results import Grade
from judge.grading.calling import build_solution
from judge.grading.job import Job
from judge.grading.runners.case_runner import CaseRunner, open_runner
from judge.grading.runners.scheduler import split_answers
from judge.programs.builder import Builder
from judge.sandbox.types import Run

MIN_ROUNDS, MAX_ROUNDS = 3, 7
_ENOUGH_S = 1.0
_SLOWEST_CASES = 3


def workload(problem: Problem, yardstick: Grade) -> list[Sequence[Case]]:
    """The cases of each process to time: all that shared one, or the yardstick's slowest."""
    if yardstick.cases[0].usage.cpu_s is None:
        return [problem.cases]
    pairs = zip(problem.cases, yardstick.cases, strict=True)
    slowest = sorted(pairs, key=lambda pair: -(pair[1].usage.cpu_s or 0))[:_SLOWEST_CASES]
    return [[case] for case, _ in slowest]


def _answered(run: Run, cases: Sequence[Case]) -> bool:
    """A program that reads one line passes a `lines` problem, but does less work in one process."""
    return run.succeeded and (len(cases) == 1 or split_answers(run.stdout, len(cases)) is not None)


def time_group(
    builder: Builder,
    problem: Problem,
    work: list[Sequence[Case]],
    references: Sequence[Source],
    group: Sequence[Source],
) -> list[Timing | None]:
    """A timing for each of `group`, or None for one that did not finish every run."""
    sources = list(dict.fromkeys((*references, *group)))
    rounds: dict[Source, list[float]] = {source: [] for source in sources}
    with contextlib.ExitStack() as stack:
        runners: dict[Source, CaseRunner] = {}
        for source in sources:
            program = stack.enter_context(build_solution(builder, problem, source))
            runners[source] = stack.enter_context(
                open_runner(Job(problem, source), program, builder)
            )
        for number in range(MAX_ROUNDS):
            if number >= MIN_ROUNDS and sum(map(sum, rounds.values())) > _ENOUGH_S:
                break
            # Turning the order spreads any drift of the machine over all of them.
            for source in sources if number % 2 else reversed(sources):
                if source in rounds:
                    runs = [runners[source].run(cases) for cases in work]
                    rounds[source].append(sum(run.usage.cpu_s or 0 for run in runs))
                    if not all(map(_answered, runs, work)):
                        del rounds[source]
    beside = {source.name: tuple(rounds[source]) for source in references if source in rounds}

    def timing(source: Source) -> Timing:
        starts = builder.startup_times(source.language) if source.language else []
        startup_s = statistics.median(starts) * len(work) if starts else None
        return Timing(tuple(rounds[source]), beside, startup_s)

    return [timing(source) if source in rounds else None for source in group]
