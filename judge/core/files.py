"""Writing files so that a reader sees the old content or the new, never half."""

import contextlib
import os
import shutil
import tempfile
from collections.abc import Iterable, Mapping
from pathlib import Path


def write_atomically(path: Path, pieces: Iterable[bytes]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{os.urandom(8).hex()}.tmp")
    try:
        with draft.open("xb") as file:
            with contextlib.suppress(FileNotFoundError):  # A private file stays private.
                shutil.copymode(path, draft)
            file.writelines(pieces)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def is_safe_path(name: str) -> bool:
    """Whether a name from outside is relative, stays in its folder, and fits any disk."""
    parts = name.split("/")
    is_plain = all(
        part not in ("", ".", "..") and part.replace("\u3000", " ").isprintable() for part in parts
    )
    return is_plain and len(parts) <= 20 and all(len(part.encode()) <= 200 for part in parts)


def write_folder(folder: Path, files: Mapping[str, Iterable[bytes]]) -> None:
    """Make a folder hold just these files. It appears, or replaces the old one, only when whole."""
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".draft-", dir=folder.parent) as name:
        (draft := Path(name, "new")).mkdir()
        for path, pieces in files.items():
            (draft / path).parent.mkdir(parents=True, exist_ok=True)
            with (draft / path).open("wb") as file:
                file.writelines(pieces)
        if folder.exists():
            folder.rename(Path(name, "old"))
        draft.rename(folder)
