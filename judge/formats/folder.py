"""A folder from outside, which knows the files that no reader has used."""

import os
from pathlib import Path

from judge.core.blob import Blob
from judge.core.encoding import display_name
from judge.core.errors import mistake
from judge.formats.imported import Notes, listed
from judge.spec.packing import is_clutter
from judge.spec.parts import MAX_CASE_BYTES, within

MAX_FILES = 50_000
MAX_DEPTH = 40


class Folder:
    def __init__(self, root: Path) -> None:
        self.root, self.files = root, list[Path]()
        for parent, folders, names in os.walk(root, onerror=_raise):
            if len(Path(parent).parts) - len(root.parts) > MAX_DEPTH:
                cause = f"folders are nested more than {MAX_DEPTH} deep here"
                raise mistake(root, cause, "name the folder of one problem")
            folders[:] = [name for name in folders if not is_clutter(name)]
            for path in (Path(parent, name) for name in (*folders, *names) if not is_clutter(name)):
                if path.is_symlink() or not path.is_dir():
                    self.files.append(self.checked(path))
            if len(self.files) > MAX_FILES:
                cause = f"there are more than {MAX_FILES:,} files here"
                raise mistake(root, cause, "name the folder of one problem")
        self.files.sort()
        self._used: set[Path] = set()

    def checked(self, path: Path) -> Path:
        if not path.is_file() or not path.resolve().is_relative_to(self.root.resolve()):
            cause = "this is neither a file nor a link to a file inside the imported folder"
            raise mistake(path, cause, "put the thing itself there, or remove it")
        return path

    def use(self, path: Path) -> Path:
        """Of a folder, this covers everything in it."""
        self._used.add(path)
        return path

    def name(self, path: Path) -> str:
        return display_name(path.relative_to(self.root).as_posix())

    def blob(self, path: Path, *, is_input: bool = False) -> Blob:
        return Blob.of_file(within(self.use(path), MAX_CASE_BYTES), final_newline=is_input)

    def note_unused(self, notes: Notes) -> None:
        """A note for each top folder, so that a long list hides no other kind of file."""
        unused: dict[str, list[str]] = {}
        for path in self.files:
            if path not in self._used and self._used.isdisjoint(path.parents):
                top, slash, _ = self.name(path).partition("/")
                unused.setdefault(top if slash else "", []).append(self.name(path))
        notes.extend(f"not imported: {listed(names)}" for names in unused.values())


def _raise(error: OSError) -> None:
    raise error
