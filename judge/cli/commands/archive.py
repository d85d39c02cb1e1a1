"""`judge archive`."""

import os
import tempfile
import zipfile
from pathlib import Path
from typing import Annotated

import typer

from judge.cli import options
from judge.cli.output.terminal import say
from judge.core.encoding import display_name
from judge.core.errors import mistake
from judge.spec.event import load_event
from judge.store.database import copy_database


def archive(
    target: Annotated[Path, typer.Argument(metavar="FILE", help="A new .zip file.")],
    folder: options.EventFolder = Path(),
) -> None:
    """Pack the whole event into one file. Unzipped, it is an event folder again."""
    event = load_event(folder)
    event.problem_folders()
    if target.exists():
        raise mistake(target, "this file already exists", "name a new one")
    if not target.parent.is_dir():
        raise mistake(target.parent, "there is no such folder", "make it, or name another file")
    paths = [path for path in [event.root / "event.yaml"] if path.is_file()]
    # .judge/problems has the versions in force, which a broken edit has not touched.
    for part in ("problems", "submissions", "results", ".judge/problems", ".judge/presentation"):
        for parent, _, names in os.walk(event.root / part, followlinks=part == "problems"):
            found = (Path(parent, name) for name in sorted(names))
            paths += [
                p for p in found if p.is_file() and (part == "problems" or not p.is_symlink())
            ]
    with tempfile.TemporaryDirectory(prefix=".draft-", dir=target.parent) as name:
        draft, database = Path(name, "event.zip"), Path(name, "event.db")
        with zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as packed:
            for path in paths:
                packed.write(path, "/".join(map(display_name, path.relative_to(event.root).parts)))
            if event.database.exists():
                copy_database(event.database, database)
                database.chmod(0o600)
                packed.write(database, event.database.relative_to(event.root))
        draft.chmod(0o600)
        draft.rename(target)
    say(f"Archived to {target}. Keep it private: it holds the hidden cases and everyone's tokens.")
