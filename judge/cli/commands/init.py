"""`judge init`."""

import shlex
from pathlib import Path
from typing import Annotated

import typer

from judge.authoring.scaffold import make_event
from judge.cli.output.terminal import say


def init(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="A new or empty folder.")],
    empty: Annotated[
        bool, typer.Option("--empty", help="Leave out the puzzles and examples.")
    ] = False,
) -> None:
    """Make an event folder."""
    make_event(folder, empty=empty)
    step = "judge new SLUG" if empty else "judge grade --open"
    say(f"Made an event in {folder}. Next:\n  cd {shlex.quote(str(folder))}\n  {step}")
