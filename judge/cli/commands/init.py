"""`judge init`."""

import shlex
from pathlib import Path
from typing import Annotated

import typer

from judge.cli.output.terminal import say
from judge.core.errors import mistake
from judge.core.files import write_atomically, write_folder
from judge.spec.starter import files_under, starter_folder

_FILES = {
    "event.yaml": "format: 1\ntitle: {en: Doukaku meet-up, ja: どう書く}\n",
    ".gitignore": "/.judge/\n/results/\n",
}
_FOLDERS = ("problems", "submissions")


def init(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="A new or empty folder.")],
    empty: Annotated[
        bool, typer.Option("--empty", help="Leave out the puzzles and examples.")
    ] = False,
) -> None:
    """Make an event folder."""
    if folder.exists() and (not folder.is_dir() or any(folder.glob("[!.]*"))):
        raise mistake(folder, "this already exists and is not empty", "name a new or empty folder")
    for name in _FOLDERS:
        write_folder(folder / name, {} if empty else files_under(starter_folder() / name))
    for name, text in _FILES.items():
        if not (folder / name).exists():
            write_atomically(folder / name, [text.encode()])
    step = "judge new SLUG" if empty else "judge grade --open"
    say(f"Made an event in {folder}. Next:\n  cd {shlex.quote(str(folder))}\n  {step}")
