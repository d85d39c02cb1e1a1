"""Where installed toolchains lie, and which one is in use for a language.

A conda prefix has its own path written into its files, so it is made where it will stay. It counts
only once the language's link points to it, and replacing a link is atomic.
"""

import fcntl
import os
import shlex
import weakref
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote

from platformdirs.unix import Unix
from pydantic import TypeAdapter

from judge.core.files import write_atomically
from judge.core.program import Language, Words

# The sandbox is not shown conda-meta.
_RECORD = "conda-meta/judge"


def toolchains_folder() -> Path:
    """Also on macOS, as conda's scripts break on the space in `Application Support`."""
    return (Unix("judge").user_data_path / "toolchains").resolve()


def link_of(language_id: str) -> Path:
    return toolchains_folder() / "languages" / quote(language_id, safe="+").replace(".", "%2E")


def prefix_of(language_id: str) -> Path | None:
    """It differs after every install, and costs little to ask."""
    try:
        return link_of(language_id).readlink()
    except OSError:
        return None


def install_command(language: Language) -> str:
    """Empty if conda-forge lacks the language."""
    return f"judge install {shlex.quote(language.id)}" if language.conda else ""


@dataclass(frozen=True)
class Record:
    """What was asked for, and the variables and PATH that conda's activation scripts set."""

    packages: Words
    libraries: Words
    env: tuple[tuple[str, str], ...] = ()
    search_path: Words = ()
    has_python: bool = False

    def save(self, prefix: Path) -> None:
        write_atomically(prefix / _RECORD, [TypeAdapter(Record).dump_json(self)])


class Installation:
    """A finished prefix. No `judge install` deletes it while this object lives."""

    def __init__(self, prefix: Path) -> None:
        self.prefix = prefix
        held = os.open(prefix, os.O_RDONLY | os.O_DIRECTORY)
        weakref.finalize(self, os.close, held)
        fcntl.flock(held, fcntl.LOCK_SH | fcntl.LOCK_NB)
        self.record = TypeAdapter(Record).validate_json((prefix / _RECORD).read_bytes())


def find_installation(language_id: str) -> Installation | None:
    """None also if it is damaged, which installing again mends."""
    tried = None
    while (prefix := prefix_of(language_id)) and prefix != tried:
        try:
            return Installation(prefix)
        except (FileNotFoundError, NotADirectoryError, BlockingIOError, ValueError):
            tried = prefix  # It may have been replaced just now.
    return None
