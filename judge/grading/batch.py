"""Grading many jobs at once."""

import contextlib
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import replace

from judge.core.listener import Listener
from judge.core.results import Grade
from judge.grading.executor import core_count
from judge.grading.grader import Grader
from judge.grading.job import Job, Progress

# Enough for every worker that may yet join.
_SENT_AT_ONCE = 256


@contextlib.contextmanager
def stoppable_pool(stop: Callable[[], None], workers: int) -> Iterator[ThreadPoolExecutor]:
    """If its user is interrupted, it ends every run before it lets the exception through."""
    with ThreadPoolExecutor(workers) as pool:
        try:
            yield pool
        except BaseException:
            stop()
            pool.shutdown(cancel_futures=True)
            raise


def grade_all(
    grader: Grader, jobs: Sequence[Job], workers: int | None, listener: Listener
) -> list[Grade]:
    """Grades in the jobs' order."""
    if workers is None:
        workers = core_count() if grader.executor.workers() is None else _SENT_AT_ONCE
    runners, done = max(1, workers // max(1, len(jobs))), [0] * len(jobs)

    def grade(position: int) -> Grade:
        def note(progress: Progress) -> None:
            done[position] = progress.cases_done

        return grader.grade(replace(jobs[position], runners=runners), note)

    total = sum(len(job.problem.cases) for job in jobs)
    with (
        listener.track("Cases", total, lambda: sum(done)),
        stoppable_pool(grader.stop, workers) as pool,
    ):
        futures = [pool.submit(grade, position) for position in range(len(jobs))]
        for future in as_completed(futures):
            listener.graded(future.result())
    return [future.result() for future in futures]
