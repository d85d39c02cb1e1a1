"""`judge new`."""

import shlex
from pathlib import Path
from typing import Annotated

import typer

from judge.cli import options
from judge.cli.output.terminal import say
from judge.core.errors import mistake
from judge.core.files import is_safe_path, write_folder
from judge.spec.event import load_event
from judge.spec.source import is_clutter
from judge.spec.starter import files_under

_TEMPLATE = Path(__file__).parents[2] / "authoring/template"


def new(
    slug: Annotated[str, typer.Argument(metavar="SLUG", help="The name of its folder.")],
    folder: options.EventFolder = Path(),
) -> None:
    """Write a small working problem to edit."""
    if "/" in slug or is_clutter(slug) or not is_safe_path(slug):
        raise mistake(slug, "this cannot name a problem's folder", "use a name like `longest-run`")
    target = load_event(folder).root / "problems" / slug
    if target.exists():
        raise mistake(target, "this problem already exists", "choose another name")
    write_folder(target, files_under(_TEMPLATE))
    word = shlex.quote(slug)
    say(f"Wrote {target}. Edit it, then:\n  judge generate {word}\n  judge verify {word}")
