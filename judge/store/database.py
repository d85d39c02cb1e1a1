"""Opening the event database, and bringing it to the current version."""

import contextlib
import sqlite3
from collections.abc import Callable, Iterator
from pathlib import Path

from judge.core.errors import NotStored, mistake
from judge.core.files import drafting
from judge.store import released

MIGRATIONS = sorted(Path(__file__).with_name("migrations").glob("*.sql"))


def has_database(path: Path) -> bool:
    """Raises InputError for one that has been lost, which would otherwise pass for a new event."""
    anew = f"to start a new event here, delete {path.parent}"
    remedy = f"restore the file from an archive or a backup; {anew}"
    if path.exists() and not path.stat().st_size:
        raise mistake(path, "the event database is empty", remedy)
    if not path.exists() and any(path.parent.glob("problems/[!.]*")):
        raise mistake(path, "an event was served here, but its database is missing", remedy)
    return path.exists()


def open_database(path: Path, say: Callable[[str], None]) -> sqlite3.Connection:
    """For the one writer. An earlier version is backed up, and then migrated."""
    with _explained(path), contextlib.ExitStack() as on_failure:
        if not has_database(path):
            _create(path)
        database, version = _connect(path)
        on_failure.callback(database.close)  # Which also undoes half a migration.
        database.execute("PRAGMA journal_mode = WAL")
        # A commit is on the disk before it returns, even on a Mac.
        database.execute("PRAGMA synchronous = FULL")
        database.execute("PRAGMA fullfsync = ON")
        database.execute("PRAGMA foreign_keys = ON")
        if version < len(MIGRATIONS):
            copy_database(path, backup := path.with_name(f"{path.name}.v{version}.bak"))
            _migrate(database, version, path.parent)
            say(f"Upgraded the event's database. The earlier one is kept as {backup}.")
        on_failure.pop_all()
    return database


def open_snapshot(path: Path) -> sqlite3.Connection:
    """A private copy at the current version. The file stays as it is, and may be in use."""
    with _explained(path):
        database, version = _connect(path)
        snapshot = sqlite3.connect("", check_same_thread=False)  # SQLite's own temporary file.
        with contextlib.closing(database):
            database.backup(snapshot)
        _migrate(snapshot, version, path.parent)
    return snapshot


def copy_database(path: Path, target: Path) -> None:
    """A whole copy, even while a server writes to it."""
    with _explained(path):
        database, _ = _connect(path)
    try:
        with contextlib.closing(database), _new_database(target) as copy:
            database.backup(copy)
    except sqlite3.Error as error:
        raise NotStored(f"cannot copy the event database; is the disk full? ({error})") from None


@contextlib.contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as error:
        remedy = "check the disk's free space, or restore the file from an archive"
        raise mistake(path, f"cannot open the event database: {error}", remedy) from None


@contextlib.contextmanager
def _new_database(target: Path) -> Iterator[sqlite3.Connection]:
    with drafting(target) as draft:
        draft.touch(mode=0o600)  # It holds everyone's tokens.
        with contextlib.closing(sqlite3.connect(draft)) as database:
            yield database


def _create(path: Path) -> None:
    path.parent.mkdir(mode=0o700, exist_ok=True)
    for suffix in ("-wal", "-shm"):  # SQLite would replay a deleted database's log into this one.
        path.with_name(path.name + suffix).unlink(missing_ok=True)
    with _new_database(path) as database:
        _migrate(database, 0, path.parent)


def _connect(path: Path) -> tuple[sqlite3.Connection, int]:
    database = sqlite3.connect(path, check_same_thread=False)
    with contextlib.ExitStack() as on_failure:
        on_failure.callback(database.close)
        (version,) = database.execute("PRAGMA user_version").fetchone()
        if version > len(MIGRATIONS):
            raise mistake(path, "a newer version of judge wrote this database", "upgrade judge")
        if version < 1:
            raise sqlite3.DatabaseError("it holds no event")
        # Damage is found now, rather than by some request in the middle of the event.
        if database.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
            raise sqlite3.DatabaseError("the file is damaged")
        on_failure.pop_all()
    return database, version


def _migrate(database: sqlite3.Connection, version: int, state_folder: Path) -> None:
    for number, script in enumerate(MIGRATIONS[version:], version + 1):
        if number == 2:
            released.define_functions(database, state_folder)
        steps = script.read_text(encoding="utf-8")
        database.executescript(f"BEGIN; {steps}; PRAGMA user_version = {number}; COMMIT;")
