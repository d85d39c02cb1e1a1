"""A stand-in for conda-forge on a loopback port, with a toy language made of shell scripts."""

import hashlib
import io
import json
import os
import tarfile
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from support import EventFolder

_PLACEHOLDER = "/opt/anaconda1anaconda2anaconda3"
# Like conda's own programs, it knows its prefix, and needs a variable from its activation script.
_TOY = f"""#!/bin/sh
[ "$TOY_HOME" = {_PLACEHOLDER}/lib ] || exit 9
for library in "$TOY_HOME"/*.sh; do . "$library"; done
. "$1"
"""
PACKAGES = {
    "toy": {
        "bin/toy": _TOY,
        "lib/base.sh": "add() { read a b; echo $((a + b)); }",
        "etc/conda/activate.d/toy.sh": "export TOY_HOME=$CONDA_PREFIX/lib",
    },
    "toy-sum": {"lib/sum.sh": "adding() { add; }"},
    "toy-spoiler": {"lib/spoiler.sh": "add() { echo 41; }"},
    "toy-ancient": {"lib/ancient.sh": ""},
    "toy-stalls": {"lib/stalls.sh": ""},
    "toy-gone": {"lib/gone.sh": ""},
}
LANGUAGES = """
    languages:
      toy: {name: Toy, suffixes: [.toy], run: "toy {source}", conda: [toy], self_test: add}
"""


def _package(name, files, version="1.0"):
    index = {"name": name, "version": version, "build": "0", "build_number": 0}
    index["depends"] = ["toy <1"] if name == "toy-ancient" else []
    index |= {"subdir": "noarch", "noarch": "generic"}
    paths = [
        {"_path": path, "path_type": "hardlink"}
        | (
            {"prefix_placeholder": _PLACEHOLDER, "file_mode": "text"}
            if _PLACEHOLDER in text
            else {}
        )
        for path, text in files.items()
    ]
    about = {"index.json": index, "paths.json": {"paths": paths, "paths_version": 1}}
    members = files | {f"info/{path}": json.dumps(value) for path, value in about.items()}
    with tarfile.open(fileobj=(packed := io.BytesIO()), mode="w:bz2") as archive:
        for path, text in members.items():
            member = tarfile.TarInfo(path)
            member.size, member.mode = len(text), 0o755
            archive.addfile(member, io.BytesIO(text.encode()))
    data = packed.getvalue()
    return index | {"size": len(data), "sha256": hashlib.sha256(data).hexdigest()}, data


class Channel(ThreadingHTTPServer):
    """A download of toy-stalls sets `stalled` and never ends, and toy-gone is only listed."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        built = {f"{name}-1.0-0.tar.bz2": _package(name, files) for name, files in PACKAGES.items()}
        built["toy-0.1-0.tar.bz2"] = _package("toy", PACKAGES["toy"], "0.1")
        self.files = {name: data for name, (_, data) in built.items() if "gone" not in name}
        listed = {name: record for name, (record, _) in built.items()}
        self.files["repodata.json"] = json.dumps({"packages": listed}).encode()
        self.stalled, self.closing = threading.Event(), threading.Event()
        threading.Thread(target=self.serve_forever, args=[0.05], daemon=True).start()

    def __exit__(self, *_):
        self.closing.set()
        self.shutdown()
        self.server_close()

    def user(self, home):
        """An event with the toy language, in the home of someone whose .condarc names this."""
        env = {"PATH": os.environ["PATH"], "HOME": str(home), "LANG": "C.UTF-8"}
        event = EventFolder(home / "event", env=env, umask=0o077)
        event.write("../.condarc", f"channel_alias: {self.url}")
        event.write("event.yaml", LANGUAGES)
        return event


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        folder, _, name = self.path.rpartition("/")
        if "stalls" in name:
            self.server.stalled.set()
            self.server.closing.wait()
            return
        data = self.server.files.get(name) if folder == "/conda-forge/noarch" else None
        self.send_response(404 if data is None else 200)
        self.send_header("Content-Length", str(len(data or b"")))
        self.end_headers()
        if self.command == "GET":
            self.wfile.write(data or b"")

    do_HEAD = do_GET

    def log_message(self, *_):
        pass
