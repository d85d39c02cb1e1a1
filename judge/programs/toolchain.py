"""Finding a language's tools on this machine, and the folders that they need to read."""

import hashlib
import os
import shutil
import subprocess
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from judge.core.program import PLACEHOLDER, Language
from judge.sandbox.system import PYTHON, PYTHON_HOME, SEARCH_PATH, existing

HELPERS = Path(__file__).resolve().with_name("helpers")

# A shim only works beside its manager and the user's settings, so ask what it stands for.
_MANAGERS = ("pyenv", "rbenv", "nodenv", "goenv", "jenv", "plenv", "phpenv", "asdf", "mise")


class NotInstalled(Exception):
    def __init__(self, language: Language, tool: str) -> None:
        remedy = language.install or f"put `{tool}` on PATH"
        super().__init__(
            f"{language.name} is not installed: `{tool}` was not found. To get it: {remedy}"
        )


@dataclass(frozen=True)
class Toolchain:
    """`tools` maps each name in the language's commands to the real program."""

    language: Language
    tools: dict[str, Path]
    readable: tuple[Path, ...]
    fingerprint: str

    @property
    def search_path(self) -> list[str]:
        folders = (str(tool.parent) for tool in self.tools.values())
        return [folder for folder in folders if folder not in SEARCH_PATH]


def find_toolchain(language: Language) -> Toolchain:
    commands = (language.build, language.run, language.function, language.version)
    names = [*(command[0] for command in commands if command), *language.needs]
    tools, readable = {}, [HELPERS, *existing(language.reads)]
    for name in dict.fromkeys(names):
        if name == "{python}":
            tools[name] = PYTHON
            readable.append(PYTHON_HOME)
        elif not PLACEHOLDER.search(name):
            if (tool := _locate(name)) is None:
                raise NotInstalled(language, name)
            tools[name] = tool
            readable += [_installation(tool), _installation(tool.resolve())]
    # A new version is a new file, and reading its size is far quicker than running it.
    marks = [
        (tool.resolve(), tool.stat().st_size, tool.stat().st_mtime_ns) for tool in tools.values()
    ]
    fingerprint = hashlib.sha256(repr((language, marks, _helpers_digest())).encode()).hexdigest()
    return Toolchain(language, tools, tuple(dict.fromkeys(readable)), fingerprint)


@cache
def _helpers_digest() -> str:
    files = sorted(path for path in HELPERS.iterdir() if path.is_file())
    return hashlib.sha256(b"".join(path.read_bytes() for path in files)).hexdigest()


def _locate(name: str) -> Path | None:
    for folder in os.get_exec_path():
        found = shutil.which(str(Path(name).expanduser()), path=folder)
        # A shim with no version behind it gives way to the next program on PATH.
        if found and (tool := _behind_shim(Path(found).absolute())):
            return _out_of_shared_folder(tool)
    return None


def _behind_shim(tool: Path) -> Path | None:
    manager: str | None = None
    home = tool.parent.parent
    if tool.parent.name == "shims":
        name = home.name.lstrip(".")
        names = (
            [name] if name in _MANAGERS else [m for m in _MANAGERS if (home / "bin" / m).exists()]
        )
        path = os.pathsep.join([str(home / "bin"), *os.get_exec_path()])
        manager = shutil.which(names[0], path=path) if names else None
    elif (rustup := tool.with_name("rustup")).exists() and tool.samefile(rustup):
        manager = str(rustup)
    if manager is None:
        return tool
    try:
        answer = subprocess.run(
            [manager, "which", tool.name], stdin=subprocess.DEVNULL, capture_output=True, timeout=30
        )
    except (OSError, subprocess.TimeoutExpired):
        return None
    real = Path(os.fsdecode(answer.stdout.strip()))
    return real if answer.returncode == 0 and real.is_file() else None


def _out_of_shared_folder(tool: Path) -> Path:
    """Follow a link out of a folder like ~/bin. Elsewhere keep it: some tools act on their name."""
    while tool.is_symlink() and (_installation(tool) == tool or _is_venv(tool.parent.parent)):
        tool = (tool.parent / tool.readlink()).parent.resolve() / tool.readlink().name
    return tool


def _is_venv(folder: Path) -> bool:
    return (folder / "pyvenv.cfg").exists()


def _installation(tool: Path) -> Path:
    """The folder that a tool was installed into, or the tool alone if that holds more."""
    for parent in tool.parents:
        # These managers' packages share libraries across the whole prefix.
        if (parent / "conda-meta").is_dir() or (parent / "Cellar").is_dir():
            return parent
    packages = [parent for parent in tool.parents if parent.name == "node_modules"]
    if packages:
        return packages[-1]
    prefix, home = tool.parent.parent, Path.home()
    personal = prefix in (home / ".local", home / ".cargo") or home.is_relative_to(prefix)
    return prefix if tool.parent.name == "bin" and not personal else tool
