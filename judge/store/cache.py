"""Results by content key. Anything here can be made again, so a broken cache is just empty."""

import contextlib
import json
import sqlite3
import threading
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any


class Cache:
    def __init__(self, path: Path, refresh: bool = False) -> None:
        """With `refresh`, nothing is found, and new results replace the old."""
        self._lock = threading.Lock()
        self._database, self.refresh = _open(path), refresh

    def get(self, keys: Iterable[str]) -> dict[str, Any]:
        found = {}
        if self._database and not self.refresh:
            with self._lock, contextlib.suppress(sqlite3.Error, ValueError):
                for key in keys:
                    rows = self._database.execute("SELECT value FROM entry WHERE key = ?", (key,))
                    if row := rows.fetchone():
                        found[key] = json.loads(row[0])
        return found

    def put(self, entries: Mapping[str, Any]) -> None:
        if self._database and entries:
            rows = [(key, json.dumps(value)) for key, value in entries.items()]
            with self._lock, contextlib.suppress(sqlite3.Error), self._database:
                self._database.executemany("REPLACE INTO entry VALUES (?, ?)", rows)

    def close(self) -> None:
        if self._database:
            self._database.close()


def _open(path: Path) -> sqlite3.Connection | None:
    with contextlib.suppress(OSError, sqlite3.Error):  # A read-only event is graded uncached.
        path.parent.mkdir(mode=0o700, exist_ok=True)
        try:
            return _connect(path)
        except sqlite3.OperationalError:
            raise
        except sqlite3.DatabaseError:  # Damaged.
            path.unlink()
            return _connect(path)
    return None


def _connect(path: Path) -> sqlite3.Connection:
    database = sqlite3.connect(path, check_same_thread=False)
    try:
        database.execute("PRAGMA journal_mode = WAL")
        database.execute("PRAGMA synchronous = NORMAL")
        database.execute("CREATE TABLE IF NOT EXISTS entry (key TEXT PRIMARY KEY, value TEXT)")
    except sqlite3.Error:
        database.close()
        raise
    return database
