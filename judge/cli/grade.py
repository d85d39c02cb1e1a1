"""`judge grade`."""

from pathlib import Path
from typing import Annotated

import typer

from judge.cli import options
from judge.cli.running import open_grader, open_sandbox, run_jobs
from judge.cli.status import Status
from judge.cli.terminal import indented, say, show_grade, warn
from judge.core.results import Grade, Verdict
from judge.grading.job import Job
from judge.spec.event import load_event


def grade(
    jobs: options.Jobs = None,
    no_cache: options.NoCache = False,
    open_report: Annotated[
        bool, typer.Option("--open", help="Open the report in a browser.")
    ] = False,
    backend: options.Backend = None,
    no_sandbox: options.NoSandbox = False,
    folder: options.EventFolder = Path(),
) -> None:
    """Grade every reference and submission, and write the report to results/."""
    from judge.report.writer import write_report  # `judge test` starts sooner without Jinja2.

    event = load_event(folder)
    problems = event.problems()
    work: list[Job] = []
    for problem in problems:
        work += [Job(problem, source, "reference") for source in problem.references]
        work += [Job(problem, source) for source in event.submissions(problem.slug)]
    for stray in event.strays():
        warn(str(stray))
    sandbox = open_sandbox(event, backend, no_sandbox)
    say(f"Grading {len(work)} programs on {len(problems)} problems. Sandbox: {sandbox.name}.")
    with open_grader(event, sandbox, no_cache) as grader:
        grades = run_jobs(grader, work, jobs, show_grade)
    index = write_report(event.root / "results", event.title, problems, grades, sandbox.name)
    for trouble in filter(None, map(_trouble, grades)):
        warn(trouble)
    say(f"Report: {index.resolve()}")
    if open_report:
        import webbrowser

        webbrowser.open(index.resolve().as_uri())
    if any(grade.has_judge_error for grade in grades):
        raise typer.Exit(Status.JUDGE_FAULT)


def _trouble(grade: Grade) -> str | None:
    """What the organiser, rather than a contestant, has to put right."""
    name = f"{grade.problem}/{grade.submission}"
    if grade.has_judge_error:
        failure = next(case for case in grade.cases if case.verdict == Verdict.JE).failure
        return (
            f"{name} met a judge error:\n{indented(failure.message if failure else grade.message)}"
        )
    if grade.verdict == Verdict.SKIP:
        return f"{name} was skipped. {grade.message}"
    if grade.role == "reference" and grade.verdict != Verdict.AC:
        return f"warning: the reference {name} gets {grade.verdict}; check it and the answers"
    return None
