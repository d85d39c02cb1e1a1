"""Grading many jobs on this machine's cores."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import replace

from judge.core.results import Grade
from judge.grading.grader import Grader
from judge.grading.job import Emit, Job


def core_count() -> int:
    if affinity := getattr(os, "sched_getaffinity", None):
        return len(affinity(0))
    return os.cpu_count() or 1


def grade_all(
    grader: Grader, jobs: Sequence[Job], workers: int, emit: Emit, on_grade: Callable[[Grade], None]
) -> list[Grade]:
    """Grades in the jobs' order. If interrupted, it ends every run before it raises."""
    lanes = max(1, workers // max(1, len(jobs)))
    with ThreadPoolExecutor(workers) as pool:
        try:
            futures = [pool.submit(grader.grade, replace(job, lanes=lanes), emit) for job in jobs]
            for future in as_completed(futures):
                on_grade(future.result())
        except BaseException:
            grader.workshop.sandbox.stop()
            pool.shutdown(cancel_futures=True)
            raise
    return [future.result() for future in futures]
