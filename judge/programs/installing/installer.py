"""Installing and removing toolchains, so that one is either whole or not there."""

import contextlib
import fcntl
import importlib.util
import os
import shutil
import signal
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from pydantic import TypeAdapter

from judge.core.errors import JudgeError, mistake
from judge.core.leftovers import clear_abandoned
from judge.core.listener import Listener
from judge.core.program import Language, Words
from judge.core.text.excerpt import excerpt
from judge.core.text.units import MIB, show_bytes
from judge.programs.builder import Builder
from judge.programs.installing.installation import (
    Installation,
    find_installation,
    link_of,
    prefix_of,
    toolchains_folder,
)
from judge.programs.installing.protocol import Failure, News, Plan, Progress, Request
from judge.programs.survey import LanguageHealth, examine
from judge.sandbox.sandbox import Sandbox

_PREFIX = "env-"


def require_rattler() -> None:
    if not importlib.util.find_spec("rattler"):
        remedy = "in a clone of judge, run: pip install '.[install]'"
        raise mistake("judge install", "this needs py-rattler, which is not installed", remedy)


@contextlib.contextmanager
def open_installer(listener: Listener) -> Iterator["Installer"]:
    """Waits for any other. Before and after, it deletes whatever no language uses."""
    folder = toolchains_folder()
    (folder / "languages").mkdir(parents=True, exist_ok=True)
    with (folder / "lock").open("a") as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            listener.say("Waiting for another `judge install` to finish.")
            fcntl.flock(lock, fcntl.LOCK_EX)
        installer = Installer(folder, lock.fileno(), listener)
        installer.clear_unused()
        try:
            yield installer
        finally:
            installer.clear_unused()


class Installer:
    def __init__(self, folder: Path, lock: int, listener: Listener) -> None:
        self._folder, self._lock, self._listener = folder, lock, listener
        # Prefixes hold hard links to these files, so languages share a compiler's space.
        self._package_cache = folder / "packages"

    def install(self, language: Language, libraries: Words, sandbox: Sandbox) -> LanguageHealth:
        """It takes the place of any earlier one, once it has passed its self-test."""
        earlier = find_installation(language.id)
        libraries = tuple(
            dict.fromkeys((*(earlier.record.libraries if earlier else ()), *libraries))
        )
        prefix = Path(tempfile.mkdtemp(prefix=_PREFIX, dir=self._folder))
        prefix.chmod(0o755)
        self._download(language, Request(prefix, self._package_cache, language.conda, libraries))
        self._listener.say(f"{language.name}: running its self-test in the sandbox")
        with contextlib.closing(Builder(sandbox, candidate=Installation(prefix))) as builder:
            health = examine(language, builder)
        if health.status not in ("ok", "limited") and (health.advice or language.self_test):
            raise JudgeError(f"{language.name} was not installed: {health.advice}")
        (link := prefix / "link").symlink_to(prefix)
        link.replace(link_of(language.id))
        return health

    def remove(self, language_id: str) -> bool:
        """Whether it was installed."""
        if was_installed := prefix_of(language_id) is not None:
            link_of(language_id).unlink()
        return was_installed

    def clear_unused(self) -> None:
        """A prefix that a running judge still holds is left for the next time."""
        links = (self._folder / "languages").iterdir()
        in_use = {link.resolve() for link in links}
        clear_abandoned(self._folder, _PREFIX, lambda p: None if p in in_use else shutil.rmtree(p))
        wanted = {path.stem for prefix in in_use for path in prefix.glob("conda-meta/*.json")}
        for path in self._package_cache.glob("*"):
            if path.name.removesuffix(".lock") not in wanted:
                shutil.rmtree(path) if path.is_dir() else path.unlink()

    def _download(self, language: Language, request: Request) -> None:
        wanted = ", ".join((*request.packages, *request.libraries))
        self._listener.say(f"{language.name}: looking for {wanted} on conda-forge")
        arrived_mib, failure = 0, None
        with _downloading(request, self._lock) as news, contextlib.ExitStack() as bar:
            for item in news:
                match item:
                    case Plan(count, size):
                        self._listener.say(f"{language.name}: {count} packages, {show_bytes(size)}")
                        bar.enter_context(
                            self._listener.track("MiB", size // MIB, lambda: arrived_mib)  # noqa: B023
                        )
                    case Progress(arrived):
                        arrived_mib = arrived // MIB
                    case Failure():
                        failure = item
        if failure:
            raise JudgeError(f"{language.name} was not installed: {failure.cause}")


@contextlib.contextmanager
def _downloading(request: Request, lock: int) -> Iterator[Iterator[News]]:
    """The process shares the lock, so no later installer starts while it still writes."""
    command = [sys.executable, "-P", "-m", "judge.programs.installing.download"]
    with (
        tempfile.TemporaryFile() as log,
        subprocess.Popen(
            command,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=log,
            pass_fds=[lock],
            start_new_session=True,
        ) as process,
    ):

        def listen() -> Iterator[News]:
            assert process.stdin and process.stdout
            process.stdin.write(TypeAdapter(Request).dump_json(request) + b"\n")
            process.stdin.flush()
            yield from map(TypeAdapter[News](News).validate_json, process.stdout)
            if status := process.wait():
                log.seek(0)
                yield Failure("other", f"the download ended with {status}\n{excerpt(log.read())}")

        try:
            yield listen()
        finally:
            if process.returncode is None:
                os.killpg(process.pid, signal.SIGKILL)
                process.wait()
