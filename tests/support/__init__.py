"""What the tests share: paths, skips, and an event folder to run commands in."""

import contextlib
import json
import os
import shutil
import signal
import socket
import subprocess
import sys
import time
from functools import cache
from pathlib import Path
from textwrap import dedent

import pytest
import yaml

from judge.sandbox.choose import backends, probe
from judge.sandbox.sandbox import Sandbox
from support import forking

ROOT = Path(__file__).resolve().parents[2]
SUM = "print(sum(map(int, input().split())))\n"


def missing(what):
    """CI installs everything, so there a missing program is a failure."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{what} is not installed")


def need(*programs):
    for program in programs:
        if not shutil.which(program):
            missing(program)


def need_bash_for(*names):
    """Everything that writes, names or sends a program calls this, so no test has to."""
    if any(str(name).endswith(".sh") for name in names):
        need("bash")


def shared_data(name):
    path = ROOT.parent / "shared" / "data" / name
    if not path.exists():
        pytest.skip(f"../shared/data/{name} is absent")
    return path


def backend_or_skip(name):
    if sys.platform != ("darwin" if name == "seatbelt" else "linux"):
        pytest.skip(f"{name} is another system's back end")
    if failure := _backend_failure(name):
        missing(f"a working {name} ({failure})")
    return name


@cache
def _backend_failure(name):
    return probe(Sandbox(next(backend for backend in backends() if backend.name == name)))


def wait_until(condition, seconds=30):
    deadline, gap = time.monotonic() + seconds, 0.02
    while not (value := condition()):
        assert time.monotonic() < deadline, "the condition never came true"
        time.sleep(gap)
        gap = min(1.2 * gap, 0.1)  # A look may cost a request, or a walk through /proc.
    return value


def pause(pid):
    """Stop a process. The signal alone returns while its threads may still be running."""
    os.kill(pid, signal.SIGSTOP)
    if sys.platform == "linux":
        tasks = Path(f"/proc/{pid}/task")
        wait_until(lambda: all(map(_is_stopped, tasks.iterdir())))


def _is_stopped(task):
    with contextlib.suppress(OSError):  # It ended meanwhile.
        return (task / "stat").read_text().rpartition(")")[2].split()[0] == "T"
    return True


@contextlib.contextmanager
def reserved_port():
    """A loopback port that Linux gives to nobody else, even while its server is down.

    A server that sets SO_REUSEADDR can still listen on it. Other systems do not allow that, so
    there the port is merely free.
    """
    with socket.socket() as holder:
        holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        holder.bind(("127.0.0.1", 0))
        port = holder.getsockname()[1]
        if sys.platform != "linux":
            holder.close()
        yield port


def processes_with(marker):
    """The pids of the running processes whose command lines mention `marker`."""
    return [pid for pid, command in _command_lines() if marker.encode() in command]


def _command_lines():
    if sys.platform != "linux":
        for line in subprocess.check_output(["/bin/ps", "-Aww", "-o", "pid=,args="]).splitlines():
            yield int(line.split()[0]), line
        return
    for folder in Path("/proc").iterdir():
        if folder.name.isdigit():
            with contextlib.suppress(OSError):  # It ended meanwhile.
                yield int(folder.name), (folder / "cmdline").read_bytes().replace(b"\0", b" ")


class EventFolder:
    """An event on disk, and the real `judge` command run in it."""

    def __init__(self, root, command=forking.JUDGE, **popen):
        self.root, self.command, self.popen = root, list(command), popen
        root.mkdir(parents=True, exist_ok=True)

    def write(self, name, content):
        need_bash_for(name)
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else dedent(content).encode())
        return path

    def problem(self, cases=(("1 2", "3"),), slug="sum", **keys):
        """Cases are pairs of input and answer, or maps as in problem.yaml."""
        listed = [c if isinstance(c, dict) else {"input": c[0], "expected": c[1]} for c in cases]
        text = yaml.safe_dump({"format": 1, **keys, "cases": listed}, allow_unicode=True)
        return self.write(f"problems/{slug}/problem.yaml", text.encode())

    def start(self, *arguments, **popen):
        need_bash_for(*arguments)
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **self.popen, **popen}
        command = [*self.command, *map(str, arguments)]
        return forking.start(command, cwd=self.root, encoding="utf-8", **options)

    def judge(self, *arguments, status=None, **popen):
        process = self.start(*arguments, **popen)
        stdout, stderr = process.communicate()
        assert "bug in judge" not in stderr, stderr
        assert status in (None, process.returncode), f"{process.returncode}\n{stdout}\n{stderr}"
        return subprocess.CompletedProcess(process.args, process.returncode, stdout, stderr)

    def test(self, name, source, *arguments, slug="sum", **popen):
        """The grade that `judge test --json` prints."""
        if source is not None:
            self.write(name, source)
        done = self.judge("test", slug, f"./{name}", "--json", *arguments, **popen)
        assert done.stdout, done.stderr
        return json.loads(done.stdout)

    def grade(self, *arguments, status=0, **popen):
        """The grades that `judge grade` writes, by submission."""
        self.judge("grade", *arguments, status=status, **popen)
        return {grade["submission"]: grade for grade in self.results()["grades"]}

    def results(self):
        return json.loads((self.root / "results/results.json").read_text(encoding="utf-8"))


class Gate:
    """Keeps a Python submission running until the test has seen what it was waiting for.

    It writes the event's event.yaml, to let programs see its folder.
    """

    def __init__(self, event, folder):
        folder.mkdir()
        folder.chmod(0o755)
        self._mark = folder / "open"
        event.write("event.yaml", json.dumps({"languages": {"python": {"reads": [str(folder)]}}}))

    def before(self, source):
        wait = f"while not os.path.exists({str(self._mark)!r}): time.sleep(0.05)"
        return f"import os, time\n{wait}\n{source}"

    def open(self):
        self._mark.touch()


def verdicts(grade):
    return [case["verdict"] for case in grade["cases"]]
