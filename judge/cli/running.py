"""Setting up a grader for a command, and running jobs on it."""

import contextlib
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from judge.cli.cluster import parse_broker
from judge.cli.output.progress import progress_bar
from judge.cli.output.terminal import warn
from judge.core.errors import mistake
from judge.core.results import Grade
from judge.grading.batch import grade_all
from judge.grading.executor import LocalExecutor, core_count
from judge.grading.grader import Grader
from judge.grading.job import Job, Progress
from judge.programs.builder import Builder
from judge.sandbox.choose import choose
from judge.sandbox.sandbox import Sandbox
from judge.sandbox.unconfined import Unconfined
from judge.spec.event import Event
from judge.spec.starter import starter_folder
from judge.store.cache import Cache

# How long a command that has to end waits for a worker.
_WORKER_WAIT_S = 60
# Enough for every worker that may yet join.
_SENT_AT_ONCE = 256


def choose_sandbox(hidden: Sequence[Path], backend: str | None, no_sandbox: bool) -> Sandbox:
    if no_sandbox and backend:
        raise mistake("--no-sandbox", "it contradicts --sandbox", "pass only one of them")
    private = [*hidden, starter_folder()]  # The package carries the shipped puzzles' answers.
    sandbox = Sandbox(Unconfined()) if no_sandbox else choose(private, backend)
    for gap in sandbox.backend.gaps():
        warn(f"warning: {gap}")
    return sandbox


@contextlib.contextmanager
def open_grader(
    event: Event,
    backend: str | None,
    no_sandbox: bool,
    no_cache: bool = False,
    broker_url: str | None = None,
    worker_wait_s: float | None = _WORKER_WAIT_S,
) -> Iterator[Grader]:
    broker = None if broker_url is None else parse_broker(broker_url)
    sandbox = choose_sandbox(event.private_folders(), backend, no_sandbox)
    with (
        contextlib.closing(Builder(sandbox, event.build_limits)) as builder,
        contextlib.closing(Cache(event.state_folder / "cache.db", warn, refresh=no_cache)) as cache,
    ):
        if broker is None:
            yield Grader(builder, cache, LocalExecutor(builder, cache))
            return
        from judge.remote.coordinator import ClusterExecutor

        with contextlib.closing(
            ClusterExecutor(builder, no_cache, broker, warn, worker_wait_s)
        ) as cluster:
            yield Grader(builder, cache, cluster)


def run_jobs(
    grader: Grader,
    jobs: Sequence[Job],
    workers: int | None,
    on_grade: Callable[[Grade], None] = lambda _: None,
) -> list[Grade]:
    done: dict[tuple[str, str, str], int] = {}

    def note(progress: Progress) -> None:
        job = progress.job
        done[job.problem.slug, job.role, job.source.name] = progress.cases_done

    at_once = core_count() if grader.executor.workers() is None else _SENT_AT_ONCE
    total = sum(len(job.problem.cases) for job in jobs)
    with progress_bar("Cases", total, lambda: sum(done.copy().values())):
        return grade_all(grader, jobs, workers or at_once, note, on_grade)
