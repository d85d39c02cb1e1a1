"""`judge test`."""

import contextlib
from pathlib import Path

from judge.cli import options
from judge.cli.output.failure import finish_with
from judge.cli.running import open_grader, run_jobs
from judge.client.connection import EventClient
from judge.core.errors import JudgeError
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
    event, slug = load_event(folder), Path(slug).name  # A shell completes it as problems/<slug>/.
    if not (folder / "problems" / slug).exists() and (client := EventClient.of(folder)):
        with contextlib.suppress(JudgeError):  # It may have opened since they joined.
            client.fetch_problems(folder, retry_s=0)
    job = Job(event.problem(slug, with_images=False), event.program(path))
    with open_grader(event, backend, no_sandbox, no_cache) as grader:
        (grade,) = run_jobs(grader, [job], jobs)
    finish_with(grade, as_json)
