"""`judge init`."""

import os
import shlex
import shutil
from pathlib import Path
from typing import Annotated

import typer

from judge.cli.starter import starter_folder
from judge.cli.terminal import say
from judge.core.errors import mistake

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
    # Copying happens aside, so that a failure leaves no half of an event.
    draft = folder / f".{os.urandom(8).hex()}.tmp"
    draft.mkdir(parents=True)
    try:
        for name, text in _FILES.items():
            (draft / name).write_text(text, encoding="utf-8")
        for name in _FOLDERS:
            (draft / name).mkdir()
            if not empty:
                _copy(starter_folder() / name, draft / name)
        for path in draft.iterdir():
            if not (folder / path.name).exists():
                path.rename(folder / path.name)
    finally:
        shutil.rmtree(draft)
    step = "add problems/<slug>/problem.yaml" if empty else "judge grade --open"
    say(f"Made an event in {folder}. Next:\n  cd {shlex.quote(str(folder))}\n  {step}")


def _copy(source: Path, target: Path) -> None:
    """Contents only: an installed package may be read-only."""
    for path in source.rglob("*"):
        if path.is_file() and "__pycache__" not in path.parts:
            copy = target / path.relative_to(source)
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(path, copy)
