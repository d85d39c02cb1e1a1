"""A real `judge serve`, and its users as HTTP clients."""

import base64
import contextlib
import os
import re
import secrets
import shutil
import sqlite3
import subprocess
import tempfile
from pathlib import Path

import httpx

from support import need_bash_for, reserved_port, wait_until

RIGHT = "read a b; echo $((a + b))\n"
WRONG = "echo 0\n"
SAMPLE = {"input": "1 2", "expected": "3", "sample": True}
CASES = (SAMPLE, ("20 22", "42"))


def _select(uri, query):
    with contextlib.closing(sqlite3.connect(uri, uri=True, timeout=30)) as database:
        return database.execute(query).fetchall()


class Server:
    def __init__(self, event, *arguments, port=None):
        self.event, self.arguments, self.port = event, arguments, port
        self._held = contextlib.ExitStack()

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.process.terminate()
        self.process.wait()
        with self._held:
            assert "Traceback" not in self.log(), self.log()

    def start(self):
        """After a kill, it comes back on the same port."""
        if self.port is None:
            self.port = self._held.enter_context(reserved_port())
        self._log = self._held.enter_context(tempfile.TemporaryFile("a+b"))  # noqa: SIM115
        command = ("serve", "--port", self.port, *self.arguments)
        self.process = self.event.start(*command, stdout=self._log, stderr=subprocess.STDOUT)
        wait_until(lambda: "Organiser:" in self.log() or self.process.poll() is not None)
        assert self.process.poll() is None, self.log()
        self.join_url = re.search(r"Join: +(\S+)", self.log())[1]
        self.organiser_url = re.search(r"Organiser: (\S+)", self.log())[1]
        self.url = self.organiser_url.partition("/organiser/")[0]
        self.port = int(self.url.rpartition(":")[2])

    def kill(self):
        self.process.kill()
        self.process.wait()

    def log(self):
        """The whole lines so far. The server shares the file's offset, so this leaves it alone."""
        fd, is_running = self._log.fileno(), self.process.poll() is None
        data = os.pread(fd, os.fstat(fd).st_size, 0)
        return (data[: data.rfind(b"\n") + 1] if is_running else data).decode(errors="replace")

    def rows(self, query):
        path = self.event.root / ".judge/event.db"
        if self.process.poll() is None:
            # Only SQLite's own locks give a whole view of files that are being written.
            return _select(f"{path.as_uri()}?mode=ro", query)
        # From a copy, so that recovering from a kill is left to the server.
        with tempfile.TemporaryDirectory() as folder:
            for file in (path, f"{path}-wal"):
                with contextlib.suppress(FileNotFoundError):
                    shutil.copy(file, folder)
            return _select(Path(folder, path.name).as_uri(), query)

    def stranger(self):
        return User(self)

    def organiser(self):
        user = User(self)
        user.sign_in(self.organiser_url)
        return user

    def contestant(self, name):
        user, token = User(self), secrets.token_urlsafe(24)
        user.post(self.join_url, json={"name": name, "token": token}).raise_for_status()
        user.headers["Authorization"] = f"Bearer {token}"
        user.sign_in(f"/resume/{token}")
        user.token = token
        return user


class User(httpx.Client):
    """Signed in both as a browser is and as the command line is."""

    def __init__(self, server):
        super().__init__(
            base_url=server.url, follow_redirects=True, trust_env=False, verify=False, timeout=30
        )
        self.csrf = ""

    def sign_in(self, url):
        self.csrf = re.search(r'name="csrf" value="(\w+)"', self.get(url).text)[1]

    def send_form(self, path, files=None, **fields):
        parts = files.items() if isinstance(files, dict) else files or ()
        need_bash_for(*(part[0] for _, part in parts if isinstance(part, tuple)))
        return self.post(path, data={"csrf": self.csrf, **fields}, files=files)

    def do(self, action, /, **fields):
        """One of the organiser's actions, which has to succeed."""
        return self.send_form(f"/console/{action}", **fields).raise_for_status()

    def send_program(self, source, problem="sum", name="a.py", **more):
        need_bash_for(name)
        files = {name: base64.b64encode(source.encode()).decode()}
        body = {"problem": problem, "key": secrets.token_hex(8), "files": files, **more}
        return self.post("/client/submissions", json=body)

    def submit(self, *arguments, **options):
        return self.send_program(*arguments, **options).raise_for_status().json()["id"]

    def submit_shell(self, source, problem="sum"):
        return self.submit(source, problem, "a.sh")

    def hand_in(self, name, source, minute="", problem="sum"):
        fields = {"name": name, "minute": str(minute), "problem": problem, "key": str(minute)}
        return self.send_form("/console/hand-in", {"files": ("a.sh", source.encode())}, **fields)

    def look(self, path, method="GET", **options):
        """The status and the text. Of a live stream, that is its first update."""
        with self.stream(method, path, follow_redirects=False, **options) as response:
            if "event-stream" not in response.headers.get("content-type", ""):
                return response.status_code, response.read().decode(errors="replace")
            lines = response.iter_lines()
            for _ in range(2):  # The server's time, then the update.
                text = "\n".join(iter(lines.__next__, ""))
            return response.status_code, text

    def grade(self, number):
        return wait_until(lambda: self.get(f"/client/submissions/{number}").json()["grade"], 60)
