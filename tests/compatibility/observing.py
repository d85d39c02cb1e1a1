"""How a release was observed, so that today's code can be observed in the same way.

It imports nothing from the project, as make_fixture.py uses it on another installation.
"""

import contextlib
import html
import json
import re
import shutil
import sqlite3
import tempfile
from pathlib import Path
from typing import Literal, get_args, get_origin, get_type_hints

import httpx


def plain(markup):
    return " ".join(html.unescape(re.sub(r"<[^>]*>", "", markup)).split())


def board_rows(page, scoring="points"):
    """The rank, name and totals that begin each row of the board."""
    totals = {"points": ["score"], "icpc": ["solved", "penalty"], "casual": ["solved"]}[scoring]
    table = re.search(r'<table[^>]*class="[^"]*\bstandings\b.*?</thead>(.*?)</table>', page, re.S)
    rows = []
    for row in re.findall(r"<tr\b.*?</tr>", table[1], re.S):
        rank, name, *rest = map(plain, re.findall(r"<t[dh]\b[^>]*>(.*?)</t[dh]>", row, re.S))
        figures = dict(zip(totals, map(json.loads, rest[: len(totals)]), strict=True))
        rows.append({"rank": int(rank), "name": name, **figures})
    return rows


def set_scoring(event, scoring):
    path = event / "event.yaml"
    path.write_bytes(path.read_bytes().replace(b"scoring: points", f"scoring: {scoring}".encode()))


@contextlib.contextmanager
def database_copy(path):
    """A copy, because merely opening a database can change its files."""
    with tempfile.TemporaryDirectory() as folder:
        copy = shutil.copy(path, Path(folder, "copy.db"))
        with contextlib.suppress(FileNotFoundError):
            shutil.copy(f"{path}-wal", f"{copy}-wal")
        with contextlib.closing(sqlite3.connect(copy)) as database:
            yield database


def describe_commands(group):
    """The arguments and options of `judge` itself, under "", and of each command."""

    def choices(hint):
        if get_origin(hint) is Literal:
            return list(get_args(hint))
        return [choice for part in get_args(hint) for choice in choices(part)]

    def describe(command, parameter):
        is_option = parameter.param_type_name == "option"
        return {
            "names": sorted([*parameter.opts, *parameter.secondary_opts]) if is_option else [],
            "metavar": parameter.metavar,
            "is_flag": is_option and parameter.is_flag,
            "required": parameter.required,
            "default": None if parameter.default is None else str(parameter.default),
            "choices": choices(get_type_hints(command.callback)[parameter.name]),
        }

    found = {}
    for name, command in {"": group, **group.commands}.items():
        described = [describe(command, parameter) for parameter in command.params]
        found[name] = {
            "arguments": [each for each in described if not each["names"]],
            "options": [each for each in described if each["names"]],
        }
    return found


def json_keys(value, prefix=""):
    """Every key at every depth, as in `rows[].score.time`."""
    if isinstance(value, list):
        return {key for item in value for key in json_keys(item, f"{prefix}[]")}
    if not isinstance(value, dict):
        return set()
    paths = {f"{prefix}.{key}".lstrip("."): item for key, item in value.items()}
    return {*paths, *(key for path, item in paths.items() for key in json_keys(item, path))}


class Visitor(httpx.Client):
    """Signed in by a link, both as a browser is and as a program is."""

    def __init__(self, url, link=None):
        super().__init__(base_url=url, trust_env=False, verify=False, timeout=30)
        self.csrf = ""
        if link:
            _, kind, token = link.split("/")
            if kind == "organiser":
                self.auth = ("admin", token)
            else:
                self.headers["Authorization"] = f"Bearer {token}"
            page = self.get(link, follow_redirects=True).raise_for_status().text
            self.csrf = re.search(r'name="csrf" value="(\w+)"', page)[1]

    def send_form(self, path, files=None, **fields):
        response = self.post(path, data={"csrf": self.csrf, **fields}, files=files)
        assert response.status_code == 303, response.text
        return response

    def read(self, path):
        return self.get(path).raise_for_status().json()

    def observe(self, request):
        """Make a request, and say what kind of answer came."""
        path, options = request["path"], {"json": request.get("json")}
        if "form" in request:
            options["data"] = {"csrf": self.csrf, **request["form"]}
        if "file" in request:
            options["files"] = {"files": ("a.sh", request["file"].encode())}
        if "linked_from" in request:  # The address is the server's to choose.
            path += re.search(rf'{path}([^"]+)"', self.get(request["linked_from"]).text)[1]
        with self.stream(request["method"], path, **options) as response:
            kind = response.headers.get("content-type", "").partition(";")[0]
            seen = {"status": response.status_code, "type": kind}
            if response.is_redirect:
                seen["location"] = response.headers["location"]
            if request["method"] != "HEAD" and (keys := _keys_of(response, kind)):
                seen["keys"] = sorted(keys)
            return seen


def _keys_of(response, kind):
    """Of a stream, the keys or fields that come until its first update is whole."""
    keys = set()
    if kind == "application/json":
        return json_keys(json.loads(response.read()))
    if kind == "application/x-ndjson":
        for event in map(json.loads, filter(None, response.iter_lines())):
            keys |= json_keys(event, event["type"])
            if event["type"] == "state":
                break
    elif kind == "text/event-stream":
        lines = response.iter_lines()
        for _ in range(2):  # The server's time, then the update.
            fields = dict(line.partition(":")[::2] for line in iter(lines.__next__, ""))
            keys |= {f"{fields.get('event', 'message').strip()}.{name}" for name in fields}
    else:
        response.read()
    return keys
