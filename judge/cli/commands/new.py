"""`judge new`."""

import shlex
from pathlib import Path
from typing import Annotated

import typer

from judge.authoring.scaffold import make_problem
from judge.cli import options
from judge.cli.output.terminal import say
from judge.spec.event import load_event


def new(
    slug: Annotated[str, typer.Argument(metavar="SLUG", help="The name of its folder.")],
    folder: options.EventFolder = Path(),
) -> None:
    """Write a small working problem to edit."""
    event = load_event(folder)
    target, word = make_problem(event, slug), shlex.quote(slug)
    say(f"Wrote {target}. Edit it, then:\n  judge generate {word}\n  judge verify {word}")
    if event.rules.problems:
        say("To make it part of the event, add it to `problems` in event.yaml.")
