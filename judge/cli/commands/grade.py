"""`judge grade`."""

from pathlib import Path
from typing import Annotated

import typer

from judge.cli import options
from judge.cli.compiling import compile_site
from judge.cli.output.terminal import say
from judge.cli.running import open_grader
from judge.cli.status import Status
from judge.report.output import write_site
from judge.report.pages import site_files
from judge.report.results_file import write_results
from judge.spec.event import load_event


def grade(
    jobs: options.Jobs = None,
    no_cache: options.NoCache = False,
    quick: options.Quick = False,
    open_report: Annotated[
        bool, typer.Option("--open", help="Open the report in a browser.")
    ] = False,
    broker: options.BrokerUrl = None,
    backend: options.Backend = None,
    no_sandbox: options.NoSandbox = False,
    folder: options.EventFolder = Path(),
) -> None:
    """Grade every reference and submission, and write the organiser's report to results/."""
    event = load_event(folder)
    problems = event.problems()
    with open_grader(event, backend, no_sandbox, no_cache, broker) as grader:
        site = compile_site(event, problems, grader, jobs, quick)
    grades = [entry.grade for sheet in site.sheets for entry in sheet.entries]
    results = (event.root / "results").resolve()
    write_results(results / "results.json", site.sandbox, grades)
    write_site(results, site_files(site))
    say(f"Report: {results / 'index.html'}")
    if open_report:
        import webbrowser

        webbrowser.open((results / "index.html").as_uri())
    if any(grade.has_judge_error for grade in grades):
        raise typer.Exit(Status.JUDGE_FAULT)
