"""Installing and removing toolchains, so that one is either whole or not there."""

import contextlib
import fcntl
import importlib.util
import re
import shlex
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from judge.core.errors import JudgeError, mistake
from judge.core.leftovers import clear_abandoned
from judge.core.listener import Listener
from judge.core.program import Language, Words
from judge.programs.builder import Builder
from judge.programs.installing.downloader import download
from judge.programs.installing.installation import (
    Installation,
    find_installation,
    link_of,
    links_folder,
    packages_of,
    prefix_of,
    toolchains_folder,
)
from judge.programs.installing.protocol import Request
from judge.programs.survey import LanguageHealth, examine
from judge.programs.toolchain import NotInstalled
from judge.sandbox.sandbox import Sandbox
from judge.sandbox.supervisor.scratch import sweep

RATTLER = "py-rattler>=0.30,<0.31"
_PREFIX = "env-"
# A name and a version. A spec could also name a channel or an address, and an entry may have come
# from an event's host.
_SPEC = re.compile(r"(\w[\w.+-]*)(?:(?: *[<>=!~]| +[\d*])[\w.*,|<>=!~+ -]*)?", re.ASCII)


def require_rattler() -> None:
    if not importlib.util.find_spec("rattler"):
        python = shlex.quote(sys.executable)
        has_pip = importlib.util.find_spec("pip")
        pip = f"{python} -m pip install" if has_pip else f"uv pip install --python {python}"
        cause = "this needs py-rattler, which is in judge's extra `install`"
        raise mistake("judge install", cause, f"run: {pip} {shlex.quote(RATTLER)}")


def _package_name(spec: str) -> str:
    if not (match := _SPEC.fullmatch(spec)):
        remedy = "give one package of conda-forge at a time, such as numpy or 'numpy>=2'"
        raise mistake(f"`{spec:.80}`", "this is not a package's name with a version", remedy)
    return match[1].lower()


def check_installable(language: Language, libraries: Words) -> None:
    if not packages_of(language):
        remedy = "name its packages as `conda` in event.yaml"
        remedy = f"{language.install}; or {remedy}" if language.install else remedy
        raise mistake(language.id, "judge knows no package of conda-forge for it", remedy)
    for spec in (*language.conda, *libraries):
        _package_name(spec)


@contextlib.contextmanager
def open_installer(listener: Listener) -> Iterator["Installer"]:
    """Waits for any other. Before and after, it deletes whatever no language uses."""
    links_folder().mkdir(parents=True, exist_ok=True)
    with (toolchains_folder() / "lock").open("a") as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            listener.say("Waiting for another `judge install` to finish.")
            fcntl.flock(lock, fcntl.LOCK_EX)
        installer = Installer(lock.fileno(), listener)
        installer.clear_unused()
        try:
            yield installer
        finally:
            installer.clear_unused()


def _delete(path: Path) -> None:
    """Also the read-only folders that some packages have."""
    if path.is_dir() and not path.is_symlink():
        sweep(str(path))
        path.rmdir()
    else:
        path.unlink()


class Installer:
    def __init__(self, lock: int, listener: Listener) -> None:
        self._folder, self._lock, self._listener = toolchains_folder(), lock, listener
        # Prefixes hold hard links to these files, so languages share a compiler's space.
        self._package_cache = self._folder / "packages"

    def install(self, language: Language, libraries: Words, sandbox: Sandbox) -> LanguageHealth:
        """It takes the place of any earlier one, with its libraries, once it passes its self-test.

        Adding libraries keeps the earlier versions where it can. Otherwise the newest are taken.
        """
        earlier = find_installation(language.id)
        named = (*(earlier.record.libraries if earlier else ()), *libraries)
        wanted = tuple({_package_name(spec): spec for spec in named}.values())
        like = earlier.prefix if earlier and libraries else None
        prefix = Path(tempfile.mkdtemp(prefix=_PREFIX, dir=self._folder))
        try:
            prefix.chmod(0o755)
            request = Request(prefix, self._package_cache, packages_of(language), wanted, like)
            download(language, request, self._lock, self._listener)
            health = self._try(language, Installation(prefix), sandbox)
            (link := prefix / "link").symlink_to(prefix)
            link.replace(link_of(language.id))
        finally:
            if prefix_of(language.id) != prefix:
                _delete(prefix)
        return health

    def _try(self, language: Language, candidate: Installation, sandbox: Sandbox) -> LanguageHealth:
        self._listener.say(f"{language.name}: running its self-test in the sandbox")
        with contextlib.closing(Builder(sandbox, candidate=candidate)) as builder:
            try:
                is_used = builder.toolchain(language).installation is candidate
                lacking = "" if is_used else "any of its commands"
            except NotInstalled as error:
                lacking = f"`{error.message.args['tool']}`"
            if lacking:
                cause = f"it was not installed, as its packages did not bring {lacking}"
                remedy = "add the package that does to the language's `conda` in event.yaml"
                remedy += f"; or {language.install}" if language.install else ""
                raise mistake(language.id, cause, remedy)
            if failure := builder.self_test(language):
                raise JudgeError(
                    f"{language.name} was not installed, as it fails its self-test: {failure}\n"
                    f"  fix: {self._self_test_remedy(language)}"
                )
            return examine(language, builder)

    def _self_test_remedy(self, language: Language) -> str:
        if re.search(r"[\s:]", str(self._folder)):
            return f"set XDG_DATA_HOME to a path with no space or colon, unlike {self._folder}"
        remedy = "check the language's commands in event.yaml, or name other versions as `conda`"
        return remedy + (f"; or {language.install}" if language.install else "")

    def remove(self, language_id: str) -> bool:
        """Whether it was installed. `clear_unused` deletes its files."""
        if prefix := prefix_of(language_id):
            link_of(language_id).unlink()
        return bool(prefix)

    def clear_unused(self) -> bool:
        """Whether any prefix is left for the next time, as a running judge still holds it."""
        in_use = {link.resolve() for link in links_folder().iterdir()}
        clear_abandoned(self._folder, _PREFIX, lambda p: None if p in in_use else _delete(p))
        wanted = {path.stem for prefix in in_use for path in prefix.glob("conda-meta/*.json")}
        for path in list(self._package_cache.glob("*")):
            if path.name.removesuffix(".lock") not in wanted:
                _delete(path)
        return any(prefix not in in_use for prefix in self._folder.glob(f"{_PREFIX}*"))
