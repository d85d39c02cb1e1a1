"""`judge verify`."""

from pathlib import Path
from typing import Annotated

import typer

from judge.authoring.verify import checks
from judge.cli import options
from judge.cli.output.terminal import indented, say, show, styled
from judge.cli.running import open_grader, run_jobs
from judge.cli.status import Status
from judge.core.text.excerpt import printable
from judge.grading.batch import stoppable_pool
from judge.grading.executor import core_count
from judge.grading.job import Job
from judge.spec.event import load_event

_COLOURS = {"ok": "green", "note": "yellow", "FAIL": "red"}


def verify(
    slug: Annotated[
        str | None, typer.Argument(metavar="[PROBLEM]", help="By default, all.")
    ] = None,
    jobs: options.Jobs = None,
    no_cache: options.NoCache = False,
    backend: options.Backend = None,
    no_sandbox: options.NoSandbox = False,
    folder: options.EventFolder = Path(),
) -> None:
    """Check a problem's cases, checker, references and examples."""
    event, failed = load_event(folder), []
    problems = event.problems() if slug is None else [event.problem(slug)]
    with (
        open_grader(event, backend, no_sandbox, no_cache) as grader,
        stoppable_pool(grader.stop, jobs or core_count()) as pool,
    ):
        for problem in problems:
            say(problem.slug)
            work = [Job(problem, source, "reference") for source in problem.references]
            work += [Job(problem, s) for s in event.submissions(problem.slug) if s.declared]
            graded = list(
                zip((job.source for job in work), run_jobs(grader, work, jobs), strict=True)
            )
            for future in [pool.submit(check) for check in checks(grader.builder, problem, graded)]:
                for remark in future.result():
                    text = printable(indented(remark.text, " " * 7).lstrip())
                    show(" ", styled(f"{remark.level:<4}", _COLOURS[remark.level]), text)
                    failed += [problem.slug] * (remark.level == "FAIL")
    say(f"Failed: {', '.join(dict.fromkeys(failed))}." if failed else "Verified.")
    raise typer.Exit(Status.FAILED if failed else Status.DONE)
