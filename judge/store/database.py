"""Opening the event database, and bringing it to the current version."""

import sqlite3
from pathlib import Path

from judge.core.errors import NotStored, mistake

MIGRATIONS = sorted(Path(__file__).with_name("migrations").glob("*.sql"))


def open_database(path: Path) -> sqlite3.Connection:
    path.parent.mkdir(mode=0o700, exist_ok=True)
    if not path.exists():
        path.touch(mode=0o600)  # It holds everyone's tokens.
    try:
        database = sqlite3.connect(path, check_same_thread=False)
        (version,) = database.execute("PRAGMA user_version").fetchone()
        if version > len(MIGRATIONS):
            raise mistake(path, "a newer version of judge wrote this database", "upgrade judge")
        # Damage is found now, rather than by some request in the middle of the event.
        if database.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
            raise sqlite3.DatabaseError("the file is damaged")
        database.execute("PRAGMA journal_mode = WAL")
        # A commit is on the disk before it returns, even on a Mac.
        database.execute("PRAGMA synchronous = FULL")
        database.execute("PRAGMA fullfsync = ON")
        database.execute("PRAGMA foreign_keys = ON")
        for number, script in enumerate(MIGRATIONS[version:], version + 1):
            steps = script.read_text(encoding="utf-8")
            database.executescript(f"BEGIN; {steps}; PRAGMA user_version = {number}; COMMIT;")
    except sqlite3.Error as error:
        remedy = "check the disk's free space, or restore the file from an archive"
        raise mistake(path, f"cannot open the event database: {error}", remedy) from None
    return database


def copy_database(path: Path, target: Path) -> None:
    """A whole copy, even while a server writes to it."""
    source, copy = open_database(path), sqlite3.connect(target)
    try:
        source.backup(copy)
    except sqlite3.Error as error:
        raise NotStored(f"cannot copy the event database; is the disk full? ({error})") from None
    finally:
        source.close()
        copy.close()
