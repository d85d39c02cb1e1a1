"""A live event's records: all of their SQL, one writer, and a copy in memory for readers."""

import contextlib
import json
import sqlite3
import threading
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from judge.contest.model import Clarification, Contestant, EventState, Submission, Upload
from judge.core.errors import NotStored
from judge.core.program import SourceFile
from judge.core.results import Grade, Verdict
from judge.store.database import open_database

_SUBMISSIONS = """
SELECT id, contestant, problem, language, outputs IS NOT NULL, received_at, contest_s, s.round,
    (SELECT verdict FROM judgement WHERE submission = id AND round < s.round ORDER BY round DESC),
    verdict, passed, total, score, judged_at
FROM submission AS s LEFT JOIN judgement AS j ON j.submission = id AND j.round = s.round
"""


class NameTaken(Exception):
    pass


def _submission(row: Any) -> Submission:
    values = list(row)
    values[4] = bool(values[4])
    values[8:10] = (Verdict(verdict) if verdict else None for verdict in values[8:10])
    return Submission(*values)


class EventStore:
    """Every method may block on the disk, and returns only once its change is there."""

    def __init__(self, path: Path) -> None:
        self._database = open_database(path)
        self._lock = threading.RLock()
        with self._database:
            self._database.execute("BEGIN")  # One moment, even if a server is writing.
            self.records = EventState(
                {key: json.loads(value) for key, value in self._rows("SELECT * FROM setting")},
                self._contestants(),
                self._submissions("ORDER BY id"),
                self._messages(),
                {(who, slug): text for who, slug, text in self._rows("SELECT * FROM note")},
            )

    def close(self) -> None:
        with self._lock:
            self._database.close()

    def _rows(self, query: str, *values: object) -> list[Any]:
        with self._lock:
            return self._database.execute(query, values).fetchall()

    def _contestants(self, where: str = "", *values: object) -> dict[int, Contestant]:
        rows = self._rows(f"SELECT id, name, token, removed FROM contestant {where}", *values)
        return {row[0]: Contestant(row[0], row[1], row[2], bool(row[3])) for row in rows}

    def _submissions(self, where: str, *values: object) -> dict[int, Submission]:
        return {row[0]: _submission(row) for row in self._rows(_SUBMISSIONS + where, *values)}

    def _messages(self) -> dict[int, Clarification]:
        rows = self._rows("SELECT * FROM message ORDER BY id")
        return {
            n: Clarification(n, at, who, asked, said, bool(public))
            for n, at, who, asked, said, public in rows
        }

    @contextlib.contextmanager
    def _change(self) -> Iterator[dict[str, Any]]:
        """A transaction. What is put in the dict joins `records` once it has been committed."""
        changed: dict[str, Any] = {}
        with self._lock:
            try:
                with self._database:
                    yield changed
            except sqlite3.DatabaseError as error:
                raise NotStored(f"cannot write the event database: {error}") from error
            parts = {
                part: {**getattr(self.records, part), **rows} for part, rows in changed.items()
            }
            self.records = replace(self.records, **parts)

    def set(self, rejudge: Iterable[int] = (), **settings: Any) -> None:
        """Store settings, and in the same transaction start a new round for these submissions."""
        with self._change() as changed:
            texts = {key: json.dumps(value) for key, value in settings.items()}
            self._database.executemany("REPLACE INTO setting VALUES (?, ?)", texts.items())
            changed["settings"] = {key: json.loads(text) for key, text in texts.items()}
            changed["submissions"] = {}
            for number in rejudge:
                self._rows("UPDATE submission SET round = round + 1 WHERE id = ?", number)
                changed["submissions"] |= self._submissions("WHERE id = ?", number)

    def _change_contestant(self, statement: str, *values: object) -> Contestant:
        with self._change() as changed:
            try:
                self._rows(statement, *values)
            except sqlite3.IntegrityError:
                raise NameTaken from None
            changed["contestants"] = found = self._contestants("WHERE token = ?", values[-1])
        return next(iter(found.values()))

    def join(self, name: str, token: str) -> Contestant:
        """The same `token` again gives the first contestant back."""
        statement = "INSERT INTO contestant (name, folded_name, token) VALUES (?, ?, ?)"
        with self._lock:
            known = (who for who in self.records.contestants.values() if who.token == token)
            return next(known, None) or self._change_contestant(
                statement, name, name.casefold(), token
            )

    def rename(self, who: Contestant, name: str) -> None:
        statement = "UPDATE contestant SET name = ?, folded_name = ? WHERE token = ?"
        self._change_contestant(statement, name, name.casefold(), who.token)

    def set_removed(self, who: Contestant, removed: bool) -> None:
        self._change_contestant(
            "UPDATE contestant SET removed = ? WHERE token = ?", removed, who.token
        )

    def find_submission(self, who: int, key: str) -> Submission | None:
        return next(
            iter(self._submissions("WHERE contestant = ? AND key = ?", who, key).values()), None
        )

    def submit(
        self,
        who: int,
        key: str,
        problem: str,
        language: str,
        upload: Upload,
        at: float,
        contest_s: float,
    ) -> Submission:
        """The same `key` again gives the first submission back."""
        outputs = None if upload.outputs is None else json.dumps(upload.outputs)
        with self._change() as changed:
            if earlier := self.find_submission(who, key):
                return earlier
            number = self._database.execute(
                "INSERT INTO submission VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, 1)",
                (who, key, problem, language, upload.is_folder, outputs, at, contest_s),
            ).lastrowid
            files = ((number, file.path, file.data) for file in upload.files)
            self._database.executemany("INSERT INTO file VALUES (?, ?, ?)", files)
            changed["submissions"] = found = self._submissions("WHERE id = ?", number)
        return next(iter(found.values()))

    def upload(self, number: int) -> Upload:
        ((is_folder, outputs),) = self._rows(
            "SELECT is_folder, outputs FROM submission WHERE id = ?", number
        )
        files = self._rows("SELECT path, data FROM file WHERE submission = ? ORDER BY path", number)
        return Upload(
            tuple(SourceFile(*row) for row in files),
            bool(is_folder),
            outputs and json.loads(outputs),
        )

    def record(self, submission: Submission, grade: Grade, score: float, at: float) -> None:
        """A result for a round that has one, or that a rejudge has passed, is ignored."""
        with self._change() as changed:
            self._rows(
                "INSERT OR IGNORE INTO judgement SELECT id, round, ?, ?, ?, ?, ?, ? "
                "FROM submission WHERE id = ? AND round = ?",
                *(grade.verdict, grade.passed, len(grade.cases), score, at),
                *(json.dumps(grade.to_json()), submission.id, submission.round),
            )
            changed["submissions"] = self._submissions("WHERE id = ?", submission.id)

    def grade(self, submission: Submission) -> Grade | None:
        query = "SELECT grade FROM judgement WHERE submission = ? AND round = ?"
        rows = self._rows(query, submission.id, submission.round)
        return Grade.from_json(json.loads(rows[0][0])) if rows else None

    def post(self, at: float, who: int | None, question: str = "", announcement: str = "") -> None:
        with self._change() as changed:
            values = (at, who, question, announcement, who is None)
            self._rows("INSERT INTO message VALUES (NULL, ?, ?, ?, ?, ?)", *values)
            changed["messages"] = self._messages()

    def answer(self, number: int, text: str, is_public: bool) -> None:
        with self._change() as changed:
            self._rows(
                "UPDATE message SET answer = ?, is_public = ? WHERE id = ?", text, is_public, number
            )
            changed["messages"] = self._messages()

    def set_note(self, who: int, problem: str, text: str) -> None:
        with self._change() as changed:
            self._rows("REPLACE INTO note VALUES (?, ?, ?)", who, problem, text)
            changed["notes"] = {(who, problem): text}
