"""Packing a whole event into one file."""

import os
import zipfile
from pathlib import Path

from judge.core.encoding import display_name
from judge.core.errors import mistake
from judge.core.files import drafting
from judge.spec.event import Event
from judge.store.database import copy_database, has_database

# .judge/problems has the versions in force, which a later edit has not touched.
_PARTS = ("problems", "submissions", "results", ".judge/problems", ".judge/presentation")


def archive_event(event: Event, target: Path) -> None:
    if not (is_served := has_database(event.database)):
        event.check_has_problems()
    if target.exists():
        raise mistake(target, "this file already exists", "name a new one")
    if not target.parent.is_dir():
        raise mistake(target.parent, "there is no such folder", "make it, or name another file")
    paths = [path for path in [event.root / "event.yaml"] if path.is_file()]
    for part in _PARTS:
        for parent, _, names in os.walk(event.root / part, followlinks=part == "problems"):
            found = (Path(parent, name) for name in sorted(names))
            paths += [
                p for p in found if p.is_file() and (part == "problems" or not p.is_symlink())
            ]
    with drafting(target) as draft:
        draft.touch(mode=0o600)
        with zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as packed:
            for path in paths:
                packed.write(path, "/".join(map(display_name, path.relative_to(event.root).parts)))
            if is_served:
                copy_database(event.database, database := draft.with_name("event.db"))
                packed.write(database, event.database.relative_to(event.root))
