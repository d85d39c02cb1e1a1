"""Sending a program, once, however often the connection fails."""

import base64
import contextlib
import hashlib
import json
import secrets
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from judge.client.at_home import HomeCommand
from judge.client.connection import EventClient
from judge.core.errors import mistake
from judge.core.results import Grade
from judge.spec.event import load_event


@contextlib.contextmanager
def submitted(
    client: EventClient, slug: str, path: Path, command: str | None, language: str
) -> Iterator[dict[str, Any]]:
    """Gives the receipt. Until the block has ended, the same program counts as this submission.

    With `command`, the samples run here, and their outputs go with the source. `language` is
    then its author's name for the language, if they gave one.
    """
    source = load_event(client.root).program(path)
    if not source.files:
        cause = str(source.refusal or source.fault)
        raise mistake(path, cause, "put that right, and submit again")
    files = {file.path: base64.b64encode(file.data).decode() for file in source.files}
    body: dict[str, Any] = {"problem": slug, "files": files, "is_folder": source.is_folder}
    if command is not None:
        client.fetch_problems()
        problem = load_event(client.root).problem(slug)
        home = HomeCommand(problem, command)
        body["outputs"] = [home.output(case) for case in problem.cases]
    if language:
        body["language_name"] = language
    content = hashlib.sha256(json.dumps(body).encode()).hexdigest()
    key = client.account.unconfirmed.setdefault(content, secrets.token_hex(16))
    client.save()
    yield client.ask("/client/submissions", body | {"key": key})
    del client.account.unconfirmed[content]
    client.save()


def await_grade(client: EventClient, number: int) -> Grade:
    while not (data := client.ask(f"/client/submissions/{number}")["grade"]):
        time.sleep(0.2)
    return Grade.from_json(data)
