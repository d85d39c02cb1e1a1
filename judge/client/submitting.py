"""Sending a program, once, however often the connection fails."""

import base64
import contextlib
import hashlib
import json
import secrets
import shlex
import subprocess
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from judge.client.connection import EventClient
from judge.core.errors import mistake
from judge.core.problem import Problem
from judge.core.results import Grade
from judge.spec.event import load_event

_SAMPLE_S = 60


@contextlib.contextmanager
def submitted(
    client: EventClient, slug: str, path: Path, command: str | None
) -> Iterator[dict[str, Any]]:
    """Gives the receipt. Until the block has ended, the same program counts as this submission.

    With `command`, the samples run here, and their outputs go with the source.
    """
    source = load_event(client.root).program(path)
    if not source.files:
        cause = str(source.refusal or source.fault)
        raise mistake(path, cause, "put that right, and submit again")
    files = {file.path: base64.b64encode(file.data).decode() for file in source.files}
    body: dict[str, Any] = {"problem": slug, "files": files, "is_folder": source.is_folder}
    if command is not None:
        client.fetch_problems()
        body["outputs"] = _run_samples(load_event(client.root).problem(slug), command)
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


def _run_samples(problem: Problem, command: str) -> list[str]:
    """The contestant's own command on their own machine, so there is no sandbox."""
    if problem.judging.interactor:
        raise mistake("--run", "an interactive problem has no outputs to report", "leave it out")
    outputs = []
    with tempfile.TemporaryDirectory() as folder:
        data = Path(folder, "data.txt")
        for case in problem.cases:
            data.write_bytes(text := b"".join(case.input.chunks()))
            line = (
                f"{command} {shlex.quote(str(data))}" if problem.judging.io == "file" else command
            )
            try:
                done = subprocess.run(
                    line,
                    shell=True,
                    input=text,
                    stdout=subprocess.PIPE,
                    timeout=_SAMPLE_S,
                    check=True,
                )
            except subprocess.SubprocessError as error:
                raise mistake(
                    f"sample {case.name}", str(error), "mend the program or --run; nothing was sent"
                ) from None
            outputs.append(done.stdout.decode(errors="replace"))
    return outputs
