"""`judge publish`."""

from pathlib import Path
from typing import Annotated

import typer

from judge.cli import options
from judge.cli.compiling import compile_site
from judge.cli.output.terminal import say, warn
from judge.cli.running import open_grader
from judge.cli.status import Status
from judge.core.errors import Diagnostic, InputError, mistake
from judge.report.leaks import find_leaks
from judge.report.output import check_ours, write_site
from judge.report.pages import site_files
from judge.report.redaction import make_public
from judge.spec.event import Event, load_event
from judge.spec.fields import nearest


def publish(
    target: Annotated[
        Path, typer.Argument(metavar="DIR", help="A new folder, or an earlier site.")
    ],
    jobs: options.Jobs = None,
    no_cache: options.NoCache = False,
    quick: options.Quick = False,
    broker: options.BrokerUrl = None,
    backend: options.Backend = None,
    no_sandbox: options.NoSandbox = False,
    folder: options.EventFolder = Path(),
) -> None:
    """Write the public results site, without hidden cases."""
    event = load_event(folder)
    parts = ("problems", "submissions", "results", ".judge")
    if any(target.resolve().is_relative_to((event.root / part).resolve()) for part in parts):
        raise mistake(target, "this is one of the event's own folders", "name another, like `site`")
    check_ours(target)
    problems = event.problems()
    with open_grader(event, backend, no_sandbox, no_cache, broker) as grader:
        site = compile_site(event, problems, grader, jobs, quick)
    entries = [entry for sheet in site.sheets for entry in sheet.entries]
    _check_names(event, [entry.author for entry in entries if not entry.is_reference])
    write_site(target, site_files(make_public(site, event.publishing, event.root)))
    for leak in find_leaks(site, event.publishing):
        warn(f"warning: {leak}; edit it and publish again before you share the site")
    cases = "with every case" if event.publishing.all_cases else "without hidden cases"
    say(f"Published {cases}: {target.resolve() / 'index.html'}")
    if any(entry.grade.has_judge_error for entry in entries):
        raise typer.Exit(Status.JUDGE_FAULT)


def _check_names(event: Event, authors: list[str]) -> None:
    """A misspelt name would publish what its owner asked to keep back."""
    rules = event.publishing
    mistakes = []
    known = {author.casefold() for author in authors}
    for name in sorted(rules.anonymous | rules.private_source):
        if name.casefold() in known:
            continue
        close = nearest(name, authors)
        remedy = f"did you mean `{close}`?" if close else "correct or remove it"
        cause = f"`publish` names `{name}`, who has no submission"
        mistakes.append(
            Diagnostic(str(event.root / "event.yaml"), rules.lines.get(name), cause, remedy)
        )
    if mistakes:
        raise InputError(*mistakes)
