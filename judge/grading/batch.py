"""Grading many jobs on this machine's cores."""

import contextlib
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import replace

from judge.core.results import Grade
from judge.grading.grader import Grader
from judge.grading.job import Emit, Job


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
    grader: Grader, jobs: Sequence[Job], workers: int, emit: Emit, on_grade: Callable[[Grade], None]
) -> list[Grade]:
    """Grades in the jobs' order."""
    runners = max(1, workers // max(1, len(jobs)))
    with stoppable_pool(grader.stop, workers) as pool:
        futures = [pool.submit(grader.grade, replace(job, runners=runners), emit) for job in jobs]
        for future in as_completed(futures):
            on_grade(future.result())
    return [future.result() for future in futures]
