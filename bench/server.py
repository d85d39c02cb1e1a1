"""A full room on loopback: open boards, a minute of submissions, and page loads meanwhile."""

import asyncio
import base64
import json
import os
import re
import secrets
import shutil
import statistics
import subprocess
import sys
import time
from collections import defaultdict
from collections.abc import Coroutine
from pathlib import Path
from typing import Any

from bench.tools import JUDGE, ROOT, TARGETS, against, table

_PEOPLE, _SPREAD_S, _IDLE_ROUNDS = 500, 60, 15
_REQUEST_S, _VERDICT_S = 30, 120
_PROBLEM = "card-game"
_SOLUTION = ROOT / "submissions" / _PROBLEM / "pruned.py"


class _Failed(Exception):
    pass


class _Crowd:
    """Bare sockets, since it shares the cores with the server that it measures."""

    def __init__(self, port: int) -> None:
        self._port, self._solution = port, _SOLUTION.read_text(encoding="utf-8")
        self.requests, self.board_bytes = 0, 0
        self.failures: list[str] = []
        self.pages: dict[str, list[float]] = defaultdict(list)
        self.verdicts: list[float] = []

    async def _send(
        self, path: str, headers: str = "", body: object = None
    ) -> tuple[asyncio.StreamReader, asyncio.StreamWriter]:
        self.requests += 1
        method, data = ("GET", "") if body is None else ("POST", json.dumps(body))
        if data:
            headers += f"Content-Type: application/json\r\nContent-Length: {len(data)}\r\n"
        reader, writer = await asyncio.open_connection("127.0.0.1", self._port)
        head = f"{method} {path} HTTP/1.1\r\nHost: 127.0.0.1\r\nConnection: close\r\n{headers}"
        writer.write(f"{head}\r\n{data}".encode())
        return reader, writer

    async def _ask(
        self, path: str, headers: str = "", body: object = None, status: int = 200
    ) -> tuple[str, str]:
        """The answer's head and body."""
        async with asyncio.timeout(_REQUEST_S):
            reader, writer = await self._send(path, headers, body)
            try:
                head, _, text = (await reader.read()).decode().partition("\r\n\r\n")
            finally:
                writer.close()
        if not head.startswith(f"HTTP/1.1 {status}"):
            raise _Failed(f"{path}: {head[:12]}")
        return head, text

    async def counting_failure(self, work: Coroutine[Any, Any, None]) -> None:
        try:
            await work
        except (_Failed, OSError) as error:  # A timeout is an OSError.
            self.failures.append(repr(error))

    async def join(self, join_path: str, name: str) -> str:
        """The headers that sign this contestant in, both as a browser and as a program."""
        token = secrets.token_urlsafe(24)
        await self._ask(join_path, body={"name": name, "token": token})
        head, _ = await self._ask(f"/resume/{token}", status=303)
        (cookie,) = re.findall(r"(?i)set-cookie: ([^;]+)", head)
        return f"Authorization: Bearer {token}\r\nCookie: {cookie}\r\n"

    async def watch(self, opened: asyncio.Event) -> None:
        """Until it is cancelled."""
        try:
            reader, writer = await self._send("/live/board")
            status = await asyncio.wait_for(reader.readline(), _REQUEST_S)
        finally:
            opened.set()
        try:
            while b" 200 " in status and (data := await reader.read(1 << 18)):
                self.board_bytes += len(data)
        finally:
            writer.close()
        raise _Failed(f"/live/board ended: {status!r}")

    async def _load(self, kind: str, path: str, who: str) -> None:
        started = time.perf_counter()
        await self._ask(path, who)
        self.pages[kind].append(time.perf_counter() - started)

    async def solve(self, who: str, *, with_page: bool = False) -> float:
        """Seconds from sending a source that no cache knows to its verdict."""
        key = secrets.token_hex(8)
        source = base64.b64encode(f"{self._solution}# {key}\n".encode()).decode()
        body = {"problem": _PROBLEM, "key": key, "files": {"solution.py": source}}
        started, grade = time.perf_counter(), None
        number = json.loads((await self._ask("/client/submissions", who, body))[1])["id"]
        if with_page:
            await self._load("submission", f"/submissions/{number}", who)
        async with asyncio.timeout(_VERDICT_S):
            while not grade:
                _, text = await self._ask(f"/client/submissions/{number}", who)
                grade = json.loads(text)["grade"]
        if grade["verdict"] != "AC":
            raise _Failed(f"submission {number}: {grade['verdict']}")
        return time.perf_counter() - started

    async def take_part(self, who: str, delay_s: float) -> None:
        await asyncio.sleep(delay_s)
        await self._load("home", "/", who)
        await self._load("problem", f"/problems/{_PROBLEM}", who)
        await self._load("board", "/board", who)
        self.verdicts.append(await self.solve(who, with_page=True))


async def _play(crowd: _Crowd, join_path: str) -> list[float]:
    """Returns the times to a verdict once the room is idle again."""
    people = [await crowd.join(join_path, f"Contestant {n}") for n in range(_PEOPLE)]
    boards = []
    for _ in people:
        opened = asyncio.Event()
        boards.append(asyncio.create_task(crowd.counting_failure(crowd.watch(opened))))
        await opened.wait()
    parts = (crowd.take_part(who, n * _SPREAD_S / _PEOPLE) for n, who in enumerate(people))
    await asyncio.gather(*map(crowd.counting_failure, parts))
    for board in boards:
        board.cancel()
    await asyncio.sleep(2)
    return [await crowd.solve(who) for who in people[:_IDLE_ROUNDS]]


def _address(server: subprocess.Popen[str]) -> tuple[int, str]:
    """The port, and the path to join at."""
    for line in server.stdout or ():
        if found := re.match(r"Join: +http://127\.0\.0\.1:(\d+)(\S+)", line):
            return int(found[1]), found[2]
    sys.exit("judge serve did not start")


def _usage(pid: int) -> tuple[float, float]:
    """Peak MB and CPU seconds of the server alone; wait4 would count the submissions too."""
    (peak,) = re.findall(r"VmHWM:\s+(\d+)", Path(f"/proc/{pid}/status").read_text())
    ticks = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:13]
    return int(peak) * 1024 / 1e6, sum(map(int, ticks)) / os.sysconf("SC_CLK_TCK")


def _milliseconds(seconds: list[float]) -> tuple[int, int]:
    """The median and the 95th percentile."""
    cuts = statistics.quantiles(seconds, n=20, method="inclusive")
    return round(1000 * cuts[9]), round(1000 * cuts[18])


def run(folder: Path) -> None:
    shutil.copytree(ROOT / "problems" / _PROBLEM, folder / "problems" / _PROBLEM)
    command = [str(JUDGE), "serve", "--port", "0"]
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True) as server:
        try:
            port, join_path = _address(server)
            crowd = _Crowd(port)
            idle = asyncio.run(_play(crowd, join_path))
            peak, cpu_s = _usage(server.pid)
        finally:
            server.terminate()
    timings = {f"{kind} page": times for kind, times in crowd.pages.items()}
    timings |= {"verdict, under load": crowd.verdicts, "verdict, idle": idle}
    table(
        ("wait", "count", "median ms", "95th percentile ms"),
        ((name, len(times), *_milliseconds(times)) for name, times in timings.items()),
    )
    _, slow = _milliseconds([each for times in crowd.pages.values() for each in times])
    table(
        TARGETS,
        [
            against(f"failed requests, of {crowd.requests}", len(crowd.failures), 0, ""),
            against("page time, 95th percentile", slow / 1000, 0.2, " s"),
            against("server's peak memory", peak, 300, " MB"),
            against("submission to verdict when idle, median", statistics.median(idle), 0.5, " s"),
        ],
    )
    print(f"\nThe server used {cpu_s:.0f} s of CPU; boards got {crowd.board_bytes / 1e6:.0f} MB.")
    for failure in crowd.failures[:10]:
        print(failure)
