"""Putting a site in a folder, touching only files that we wrote."""

import contextlib
import json
from collections.abc import Iterable
from pathlib import Path

from judge.core.errors import mistake
from judge.core.files import draft_folder, write_atomically, write_files
from judge.report.pages import File

MANIFEST = ".judge-site.json"


def _written_before(folder: Path) -> list[str] | None:
    try:
        return [
            name for name in json.loads((folder / MANIFEST).read_bytes()) if isinstance(name, str)
        ]
    except (OSError, ValueError, TypeError):
        return None


def check_ours(folder: Path) -> None:
    """A new clone, with nothing but its .git, counts as empty."""
    is_empty = folder.is_dir() and all(path.name == ".git" for path in folder.iterdir())
    is_published = _written_before(folder) is not None and not (folder / "results.json").exists()
    if folder.exists() and not (is_empty or is_published):
        cause = "this is not empty, and `judge publish` did not write it"
        raise mistake(folder, cause, "name a new or empty folder")


def write_site(folder: Path, files: Iterable[File]) -> None:
    """Every file is made before any is replaced, so a failure leaves the old site whole."""
    earlier = _written_before(folder) or []
    _record(folder, earlier)
    with draft_folder(folder) as draft:
        names = write_files(draft, ((name, [data]) for name, data in files))
        _record(folder, [*earlier, *names])
        for parent in {(folder / name).parent for name in names}:
            parent.mkdir(parents=True, exist_ok=True)
        for name in names:
            (draft / name).replace(folder / name)
    for name in set(earlier) - set(names):
        _remove(folder.resolve(), name)
    _record(folder, names)


def _record(folder: Path, names: list[str]) -> None:
    write_atomically(folder / MANIFEST, [json.dumps(sorted(set(names)), indent=0).encode()])


def _remove(folder: Path, name: str) -> None:
    path = (folder / name).resolve()
    if folder in path.parents:  # The list may have been edited, as it lies in a shared repository.
        with contextlib.suppress(OSError):
            path.unlink()
            while (path := path.parent) != folder:
                path.rmdir()
