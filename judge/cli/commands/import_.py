"""`judge import`."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from judge.cli import options
from judge.cli.output.terminal import say, warn
from judge.formats.importing import import_problem
from judge.spec.event import load_event

Format = Literal["data-json", "test-table", "lines", "one-case", "page", "oj", "icpc"]


def import_(
    source: Annotated[
        Path, typer.Argument(metavar="SOURCE", help="A file, a folder or a ZIP archive.")
    ],
    slug: Annotated[str, typer.Option("--as", metavar="SLUG", help="The new problem's name.")],
    kind: Annotated[
        Format | None, typer.Option("--format", help="Read it as this, rather than detect it.")
    ] = None,
    folder: options.EventFolder = Path(),
) -> None:
    """Make a problem from another judge's format."""
    event, notes = load_event(folder), list[str]()
    found = import_problem(event, source, slug, kind, notes)
    for note in notes:
        warn(f"note: {note}")
    problem = found.problem
    counts = {
        "cases": len(problem.cases),
        "samples": sum(case.sample for case in problem.cases),
        "references": len(problem.references),
        "examples": len(found.examples),
    }
    summary = ", ".join(f"{name}: {count:,}" for name, count in counts.items() if count)
    say(f"Imported {event.root / 'problems' / slug} ({summary}, io: {problem.judging.io})")
    if event.rules.problems:
        say("To make it part of the event, add it to `problems` in event.yaml.")
