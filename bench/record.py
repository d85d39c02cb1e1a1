"""A large event on loopback: what one more submission costs, and what an announcement delays."""

import asyncio
import contextlib
import random
import re
import secrets
import statistics
import subprocess
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from bench.crowd import Crowd, address, usage
from bench.tools import JUDGE, SUMS, TARGETS, against, sums, table, write, write_problem
from judge.contest.model import Upload
from judge.contest.scoring import judgement_of
from judge.core.listener import Listener
from judge.core.program import SourceFile
from judge.core.results import CaseResult, Grade, Usage, Verdict
from judge.event.graders import open_grader
from judge.event.service import open_service
from judge.spec.event import load_event

_PEOPLE, _PAGES, _PROBLEMS, _CASES = 2000, 500, 10, 5
_SIZES = (100, 10_000)
_ROUNDS, _A_ROUND, _ANNOUNCEMENTS = 5, 20, 5


@dataclass(frozen=True)
class _Served:
    pid: int
    crowd: Crowd
    organiser_link: str
    tokens: list[str]


def _fill(folder: Path, scoring: str, size: int) -> list[str]:
    """Store `size` judged submissions, as a server would have. Returns everyone's token."""
    write(folder / "event.yaml", f"scoring: {scoring}")
    for number in range(_PROBLEMS):
        write_problem(folder, sums(_CASES), f"p{number}")
    event, dice = load_event(folder), random.Random(size)
    upload = Upload((SourceFile("a.py", SUMS["py"].encode()),))
    with (
        open_grader(event, None, False, print) as grader,
        open_service(event, grader, Listener(print)) as service,
    ):
        store = service.store
        people = [store.join(f"Team {n}", secrets.token_urlsafe(24)) for n in range(_PEOPLE)]
        for number in range(size):
            version = service.version(slug := f"p{dice.randrange(_PROBLEMS)}")
            passed = dice.choice([_CASES, dice.randrange(_CASES)])
            cases = tuple(
                CaseResult(str(n), Verdict.AC if n < passed else Verdict.WA, Usage(0.02, 0.02, 9))
                for n in range(_CASES)
            )
            grade, who = Grade(slug, "a.py", "contestant", "python", cases), dice.choice(people).id
            sent = store.submit(who, str(number), slug, "python", upload, 0, 18_000 * number / size)
            store.record(sent.id, judgement_of(version.problem, grade, version=version.id), grade)
    return [who.token for who in people]


@contextlib.contextmanager
def _serve(folder: Path, scoring: str, size: int) -> Iterator[_Served]:
    tokens = _fill(folder, scoring, size)
    command = [str(JUDGE), "serve", "--port", "0"]
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True) as server:
        try:
            port, _, link = address(server)
            yield _Served(server.pid, Crowd(port, SUMS["py"]), link, tokens)
        finally:
            server.terminate()


def _cpu_s(pid: int) -> float:
    """The server's own, over all its threads, to the nanosecond. Linux names the clock so."""
    return time.clock_gettime((~pid << 3) | 2)


async def _cost(served: _Served, dice: random.Random) -> float:
    """CPU seconds for a submission, its verdict, and the board and scoreboard after it."""
    crowd = served.crowd
    people = [await crowd.sign_in(token) for token in dice.sample(served.tokens, _A_ROUND)]
    before = _cpu_s(served.pid)
    for who in people:
        await crowd.solve(who, f"p{dice.randrange(_PROBLEMS)}")
        await crowd.ask("/board")
        await crowd.ask("/api/contests/event/scoreboard")
    return (_cpu_s(served.pid) - before) / _A_ROUND


async def _costs(servers: list[_Served]) -> list[float]:
    """The median of interleaved rounds, after one that warms each server up."""
    dice = random.Random(0)
    rounds = [[await _cost(served, dice) for served in servers] for _ in range(_ROUNDS + 1)]
    return [statistics.median(costs) for costs in zip(*rounds[1:], strict=True)]


async def _announce(served: _Served) -> tuple[float, float]:
    """The slowest other request while announcements spread, and the slowest announcement."""
    crowd, heard = served.crowd, dict[str, set[int]]()
    organiser = await crowd.sign_in_at(served.organiser_link)
    csrf = re.findall(r'name="csrf" value="(\w+)"', (await crowd.ask("/console", organiser))[1])[0]
    people = [await crowd.sign_in(token) for token in served.tokens[:_PAGES]]

    await crowd.ask("/problems/p0", people[0])  # The first one looks for the toolchains.

    async def keep_open(number: int) -> None:
        async for data in crowd.follow("/live/home", people[number]):
            for text in re.findall(r"Announcement \d+|Submissions", data.decode(errors="replace")):
                heard.setdefault(text, set()).add(number)

    pages = [asyncio.create_task(keep_open(number)) for number in range(_PAGES)]
    waits, spreads = [], []
    async with asyncio.timeout(120):
        while len(heard.get("Submissions", ())) < _PAGES:
            await asyncio.sleep(0.1)
        for number in range(_ANNOUNCEMENTS):
            text, started = f"Announcement {number}", time.perf_counter()
            form = {"csrf": csrf, "text": text}
            posting = asyncio.create_task(crowd.ask("/console/announce", organiser, form=form))
            while len(heard.get(text, ())) < _PAGES:
                for path in ("/board", "/", "/problems/p0"):
                    asked = time.perf_counter()
                    await crowd.ask(path, people[0])
                    waits.append(time.perf_counter() - asked)
                await asyncio.sleep(0.02)
            spreads.append(time.perf_counter() - started)
            await posting
    for page in pages:
        page.cancel()
    return max(waits), max(spreads)


def run(folder: Path) -> None:
    rows, targets = [], []
    for scoring in ("icpc", "points"):
        with contextlib.ExitStack() as stack:
            servers = [
                stack.enter_context(_serve(folder / f"{scoring}{size}/event", scoring, size))
                for size in _SIZES
            ]
            costs, large = asyncio.run(_costs(servers)), servers[-1]
            slowest, spread = asyncio.run(_announce(large))
            peak, _ = usage(large.pid)
        rows.append([scoring, *(f"{1000 * cost:.1f}" for cost in costs), f"{spread:.1f}"])
        targets += [
            against(f"{scoring}: CPU at 10,000 ÷ at 100", costs[1] / costs[0], 1.5, "×"),
            against(f"{scoring}: slowest request meanwhile", 1000 * slowest, 200, " ms"),
            against(f"{scoring}: the server's peak memory", peak, 300, " MB"),
        ]
    table(("scoring", "CPU ms at 100", "CPU ms at 10,000", "s until 500 pages have it"), rows)
    table(TARGETS, targets)
