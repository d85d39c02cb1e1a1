"""Running download.py, and telling the user how it goes.

py-rattler's threads cannot be interrupted, and would go on writing into a prefix that is being
deleted. A process can be killed.
"""

import contextlib
import os
import re
import signal
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from textwrap import indent

from pydantic import TypeAdapter

from judge.core.errors import InputError, JudgeError, mistake
from judge.core.listener import Listener
from judge.core.program import Language
from judge.core.text.excerpt import excerpt
from judge.core.text.lists import counted
from judge.core.text.units import MIB, show_bytes
from judge.programs.installing.protocol import Failure, Mistake, News, Plan, Progress, Request, Step

_NO_ROOM = re.compile("no space left|quota exceeded|file too large", re.IGNORECASE)


def download(language: Language, request: Request, lock: int, listener: Listener) -> None:
    wanted = ", ".join((*request.packages, *request.libraries))
    listener.say(f"{language.name}: looking for {wanted} on conda-forge")
    arrived = [0]
    with _started(request, lock) as news, contextlib.ExitStack() as bar:
        for item in news:
            match item:
                case Plan(count, size):
                    listener.say(
                        f"{language.name}: {counted(count, 'package')}, {show_bytes(size)}"
                    )
                    tracked = listener.track(
                        "Fetching (MiB)", size // MIB, lambda: arrived[0] // MIB
                    )
                    bar.enter_context(tracked)
                case Progress(size):
                    arrived[0] = size
                case Step(doing):
                    listener.say(f"{language.name}: {doing}")
                case Mistake(diagnostics):
                    raise InputError(*diagnostics)
                case Failure():
                    raise _explained(language, request, item)


def _explained(language: Language, request: Request, failure: Failure) -> Exception:
    cause = indent(excerpt(failure.cause.encode(), 2000).strip(), "    ")
    if failure.is_unsolvable:
        remedy = "check the packages' names and versions"
        remedy += f"; or {language.install}" if language.install and not request.libraries else ""
        return mistake(language.id, f"conda-forge lacks that for this machine:\n{cause}", remedy)
    remedy = (
        f"free some space in {request.prefix.parent}, or set XDG_DATA_HOME to another disk"
        if _NO_ROOM.search(cause)
        else "check the network, and any mirror, proxy or certificate in ~/.condarc; then try again"
    )
    return JudgeError(f"{language.name} was not installed:\n{cause}\n  fix: {remedy}")


@contextlib.contextmanager
def _started(request: Request, lock: int) -> Iterator[Iterator[News]]:
    """The process shares the lock, so no later installer starts while it still writes."""
    with (
        tempfile.TemporaryFile() as log,
        subprocess.Popen(
            [sys.executable, "-P", "-m", "judge.programs.installing.download"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=log,
            pass_fds=[lock],
            start_new_session=True,
            umask=0o022,  # Run by root, programs get another uid.
        ) as process,
    ):

        def listen() -> Iterator[News]:
            assert process.stdin and process.stdout
            process.stdin.write(TypeAdapter(Request).dump_json(request) + b"\n")
            process.stdin.flush()
            yield from map(TypeAdapter[News](News).validate_json, process.stdout)
            if status := process.wait():
                log.seek(0)
                yield Failure(f"the download ended with status {status}\n{excerpt(log.read())}")

        try:
            yield listen()
        finally:
            if process.returncode is None:
                # macOS refuses to signal a group whose processes have all ended.
                with contextlib.suppress(ProcessLookupError, PermissionError):
                    os.killpg(process.pid, signal.SIGKILL)
                process.wait()
