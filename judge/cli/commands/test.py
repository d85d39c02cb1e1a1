"""`judge test`."""

from pathlib import Path

from judge.cli import options
from judge.cli.output.failure import finish_with
from judge.cli.output.listener import TERMINAL
from judge.cli.output.terminal import warn
from judge.client.joining import fetch_if_missing
from judge.event.graders import open_grader
from judge.grading.batch import grade_all
from judge.grading.job import Job
from judge.spec.event import load_event


def test(
    slug: options.ProblemSlug,
    path: options.ProgramPath,
    as_json: options.Json = False,
    jobs: options.Jobs = None,
    no_cache: options.NoCache = False,
    backend: options.Backend = None,
    no_sandbox: options.NoSandbox = False,
    folder: options.EventFolder = Path(),
) -> None:
    """Grade one program, and show its first failure."""
    slug = Path(slug).name  # A shell completes it as problems/<slug>/.
    fetch_if_missing(folder, slug, warn)
    event = load_event(folder)
    job = Job(event.problem(slug, with_images=False), event.program(path))
    with open_grader(event, backend, no_sandbox, warn, no_cache) as grader:
        (grade,) = grade_all(grader, [job], jobs, TERMINAL)
    finish_with(grade, as_json)
