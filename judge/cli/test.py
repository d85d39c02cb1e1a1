"""`judge test`."""

import json
from pathlib import Path
from typing import Annotated

import typer

from judge.cli import options
from judge.cli.failure import show_failure
from judge.cli.running import open_grader, open_sandbox, run_jobs
from judge.cli.status import Status
from judge.cli.terminal import show_grade
from judge.core.errors import mistake
from judge.core.results import Verdict
from judge.grading.job import Job
from judge.spec.event import load_event
from judge.spec.source import read_source

_STATUSES = {
    Verdict.AC: Status.DONE,
    Verdict.SKIP: Status.BAD_INPUT,
    Verdict.JE: Status.JUDGE_FAULT,
}


def test(
    slug: Annotated[str, typer.Argument(metavar="PROBLEM", help="A folder's name in problems/.")],
    path: Annotated[Path, typer.Argument(metavar="FILE", help="A source file, or a folder.")],
    as_json: options.Json = False,
    jobs: options.Jobs = None,
    no_cache: options.NoCache = False,
    backend: options.Backend = None,
    no_sandbox: options.NoSandbox = False,
    folder: options.EventFolder = Path(),
) -> None:
    """Grade one program, and show its first failure."""
    event = load_event(folder)
    problem = event.problem(Path(slug).name)  # A shell completes the slug as problems/<slug>/.
    if not path.exists():
        raise mistake(path, "there is no such file", "give the path of a source file or folder")
    job = Job(problem, read_source(path, event.languages))
    with open_grader(event, open_sandbox(event, backend, no_sandbox), no_cache) as grader:
        (grade,) = run_jobs(grader, [job], jobs)
    if as_json:
        print(json.dumps(grade.to_json()))
    else:
        show_grade(grade)
        show_failure(grade)
    raise typer.Exit(_STATUSES.get(grade.verdict, Status.FAILED))
