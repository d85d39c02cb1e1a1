"""Workers on loopback: how grading scales, what a job costs the coordinator, and recovery."""

import contextlib
import os
import socket
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from bench.crowd import usage
from bench.tools import JUDGE, ROOT, SUMS, TARGETS, against, interleave, sums, table, write_problem
from judge.core.listener import Listener
from judge.core.program import SourceFile
from judge.event.graders import open_grader
from judge.grading.batch import grade_all
from judge.grading.grader import Grader
from judge.grading.job import Job
from judge.spec.event import Event, load_event
from judge.spec.source import make_source

_BUSY = "total = 0\nfor n in range(8_000_000): total += n\n" + SUMS["py"]
_LIGHT_JOBS = 2000
_QUIET = Listener(print)


@contextlib.contextmanager
def _started(
    *command: object, core: int | None = None, **env: str
) -> Iterator[subprocess.Popen[bytes]]:
    pinned = [] if core is None else ["taskset", "-c", str(core)]
    words = [*pinned, *map(str, command)]
    process = subprocess.Popen(words, cwd=ROOT, env=os.environ | env, stdout=subprocess.DEVNULL)
    try:
        yield process
    finally:
        process.terminate()
        process.wait()


def _until(condition: Callable[[], object]) -> None:
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def _jobs(event: Event, slug: str, code: str, count: int) -> list[Job]:
    problem = event.problem(slug)
    files = ([SourceFile("a.py", f"{code}# {n}\n".encode())] for n in range(count))
    return [Job(problem, make_source("a.py", own, False, event.languages)) for own in files]


def _timed(grader: Grader, jobs: list[Job], slots: int) -> tuple[float, float]:
    """Seconds, and the coordinator's CPU seconds, once every slot has been warmed up."""
    _until(lambda: len(grader.executor.workers() or ()) == slots)
    grade_all(grader, jobs[: 4 * slots], grader.executor.capacity(), _QUIET)
    wall, cpu = time.perf_counter(), time.process_time()
    grades = grade_all(grader, jobs, grader.executor.capacity(), _QUIET)
    assert {grade.verdict for grade in grades} == {"AC"}
    return time.perf_counter() - wall, time.process_time() - cpu


def _recovery(grader: Grader, job: Job, workers: list[subprocess.Popen[bytes]]) -> float:
    """Seconds from killing a worker until the other is seen running its job."""

    def busy() -> list[str]:
        return [worker.name for worker in grader.executor.workers() or () if worker.busy]

    _until(lambda: not busy())
    with ThreadPoolExecutor(1) as pool:
        pool.submit(grader.grade, job)
        _until(busy)
        (first,) = busy()
        next(worker for worker in workers if first.endswith(f"-{worker.pid}")).kill()
        killed = time.perf_counter()
        _until(lambda: set(busy()) - {first})
        return time.perf_counter() - killed


def _real_workers(event: Event, url: str) -> tuple[float, float, float]:
    """Two workers' speed over one's, the programs' own slowdown with both busy, and recovery."""
    jobs, cpu_s = _jobs(event, "p", _BUSY, 12), {1: 0.0, 2: 0.0}

    def grade(grader: Grader, count: int) -> None:
        grades = grade_all(grader, jobs, len(jobs), _QUIET)
        assert {grade.verdict for grade in grades} == {"AC"}
        cpu_s[count] += sum(grade.usage.cpu_s or 0 for grade in grades)

    with contextlib.ExitStack() as stack:
        tasks = {}
        for count in (1, 2):  # Each in a Redis database of its own.
            broker = f"{url}/{count + 1}"
            grader = stack.enter_context(open_grader(event, None, False, print, True, broker))
            command = (JUDGE, "worker", "--broker", broker, "--jobs", 1)
            workers = [
                stack.enter_context(_started(*command, core=core, XDG_CACHE_HOME=str(event.root)))
                for core in sorted(os.sched_getaffinity(0))[:count]
            ]
            _until(lambda grader=grader, count=count: len(grader.executor.workers() or ()) == count)
            tasks[count] = partial(grade, grader, count)
        took = interleave(tasks, rounds=3)
        lost = _recovery(grader, _jobs(event, "p", "import time; time.sleep(4)\n", 1)[0], workers)
    return took[1] / took[2], cpu_s[2] / cpu_s[1], lost


def run(folder: Path) -> None:
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    write_problem(folder, sums(1), limits={"time": "10s"})
    event, url = load_event(folder), f"redis://127.0.0.1:{port}"
    with _started("redis-server", "--port", port, "--bind", "127.0.0.1", "--save", "") as redis:
        time.sleep(0.5)
        speedup, slowdown, lost = _real_workers(event, url)

        cards, rows, rates = load_event(ROOT), [], []
        jobs = _jobs(
            cards, "card-game", (ROOT / "submissions/card-game/pruned.py").read_text(), _LIGHT_JOBS
        )
        with contextlib.ExitStack() as stack:
            grader = stack.enter_context(open_grader(event, None, True, print, True, f"{url}/1"))
            for before, slots in ((0, 1), (1, 2), (2, 4), (4, 8), (8, 16)):
                for _ in range(slots - before):
                    stack.enter_context(
                        _started(sys.executable, "-m", "bench.light_worker", f"{url}/1")
                    )
                used = usage(redis.pid)[1]
                wall, cpu = _timed(grader, jobs, slots)
                rates.append(len(jobs) / wall)
                costs = (
                    1000 * seconds / len(jobs) for seconds in (cpu, usage(redis.pid)[1] - used)
                )
                rows.append([slots, f"{rates[-1]:.0f}", *(f"{cost:.2f}" for cost in costs)])
    table(
        ("light workers", "jobs a second", "coordinator's CPU, ms a job", "Redis's CPU, ms a job"),
        rows,
    )
    targets = [
        against("two one-core workers ÷ one", speedup, 1.6, "×", least=True),
        against("the coordinator's jobs a second", max(rates), 100, "", least=True),
        against("from a worker's death until its job runs again", lost, 15, " s"),
    ]
    table(TARGETS, targets)
    print(f"\nWith both cores busy, the programs themselves took {slowdown:.2f}× the CPU time.")
