"""`judge submit`."""

import base64
import hashlib
import json
import secrets
import shlex
import subprocess
import tempfile
import time
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any

import typer

from judge.cli import options
from judge.cli.output.failure import finish_with
from judge.cli.output.terminal import say, warn
from judge.client.connection import EventClient
from judge.core.errors import mistake
from judge.core.problem import Problem
from judge.core.results import Grade, Verdict
from judge.spec.event import load_event

_SAMPLE_S = 60


def submit(
    slug: options.ProblemSlug,
    path: options.ProgramPath,
    wait: Annotated[bool, typer.Option("--wait", help="Wait for the verdict.")] = False,
    as_json: options.Json = False,
    command: Annotated[
        str | None,
        typer.Option(
            "--run",
            metavar="COMMAND",
            help="If the host lacks the language: run the samples here, and send the outputs.",
        ),
    ] = None,
    folder: options.EventFolder = Path(),
) -> None:
    """Send a program to the event that this folder has joined."""
    if not (client := EventClient.of(folder)):
        raise mistake(
            folder.resolve(), "this folder has joined no event", "run `judge join URL --name NICK`"
        )
    event, slug = load_event(folder), Path(slug).name
    source = event.program(path)
    if not source.files:
        raise mistake(path, source.refusal or source.fault, "put that right, and submit again")
    files = {file.path: base64.b64encode(file.data).decode() for file in source.files}
    body: dict[str, Any] = {"problem": slug, "files": files, "is_folder": source.is_folder}
    if command is not None:
        client.fetch_problems(folder)
        body["outputs"] = _run_samples(event.problem(slug), command)
    # The key is kept until the last answer has come, so running this again is safe too.
    content = hashlib.sha256(json.dumps(body).encode()).hexdigest()
    key = client.unconfirmed.get(content) or secrets.token_hex(16)
    replace(client, unconfirmed=client.unconfirmed | {content: key}).save(folder)
    receipt = client.ask("/client/submissions", body | {"key": key})
    if not as_json:
        ending = ", after the end." if receipt["late"] else "."
        say(f"Stored as submission #{receipt['id']}{ending}")
    grade = _await_grade(client, receipt["id"]) if wait else None
    rest = {other: kept for other, kept in client.unconfirmed.items() if other != content}
    replace(client, unconfirmed=rest).save(folder)
    if grade is None:
        if as_json:
            print(json.dumps(receipt))
        return
    if grade.verdict == Verdict.SKIP:
        warn("The host cannot run it. To report the samples yourself, add --run 'COMMAND'.")
    finish_with(grade, as_json)


def _await_grade(client: EventClient, number: int) -> Grade:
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
