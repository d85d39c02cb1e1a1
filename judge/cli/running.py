"""Setting up a grader for a command, and running jobs on it."""

import contextlib
from collections.abc import Callable, Iterator, Sequence

from judge.cli.progress import progress_bar
from judge.cli.starter import starter_folder
from judge.cli.terminal import warn
from judge.core.errors import mistake
from judge.core.results import Grade
from judge.grading.batch import core_count, grade_all
from judge.grading.grader import Grader
from judge.grading.job import Job, Progress
from judge.programs.workshop import Workshop
from judge.sandbox.choose import choose
from judge.sandbox.sandbox import Sandbox
from judge.sandbox.unconfined import Unconfined
from judge.spec.event import Event
from judge.store.cache import Cache


def open_sandbox(event: Event, backend: str | None, no_sandbox: bool) -> Sandbox:
    if no_sandbox and backend:
        raise mistake("--no-sandbox", "it contradicts --sandbox", "pass only one of them")
    if no_sandbox:
        sandbox = Sandbox(Unconfined())
    else:
        # The installed package carries the shipped puzzles' answers.
        sandbox = choose([*event.private_folders(), starter_folder()], backend)
    for gap in sandbox.backend.gaps():
        warn(f"warning: {gap}")
    return sandbox


@contextlib.contextmanager
def open_grader(event: Event, sandbox: Sandbox, no_cache: bool) -> Iterator[Grader]:
    with (
        contextlib.closing(Workshop(sandbox, event.build_limits)) as workshop,
        contextlib.closing(Cache(event.state_folder / "cache.db", refresh=no_cache)) as cache,
    ):
        yield Grader(workshop, cache)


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

    total = sum(len(job.problem.cases) for job in jobs)
    with progress_bar("Cases", total, lambda: sum(done.copy().values())):
        return grade_all(grader, jobs, workers or core_count(), note, on_grade)
