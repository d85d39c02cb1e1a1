"""A machine's trouble is never a verdict, and a killed judge leaves nothing behind."""

import contextlib
import os
import signal
import sys
import time
import uuid
from pathlib import Path

import pytest
from support import SUM, EventFolder, backend_or_skip, need, pause, processes_with, wait_until
from support.grading import grading, parent_of
from support.languages import LANGUAGES, script

from judge.programs.builder import Builder
from judge.programs.survey import examine
from judge.sandbox.choose import choose
from judge.sandbox.supervisor.channel import Channel

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="these faults are set up for Linux")


class Marked:
    """Programs that wait at the gate under a name by which the test can find them."""

    def __init__(self, gate):
        self.marker = uuid.uuid4().hex
        # In two halves, so that only the waiting process has the whole in its command line.
        name = f"{self.marker[:16]!r} + {self.marker[16:]!r}"
        argv = f"[sys.executable, '-c', {gate.before('print(3)')!r}, {name}]"
        self.source = f"import os, sys\nos.execv(sys.executable, {argv})\n"

    def find(self):
        return processes_with(self.marker)

    def kill(self, number=signal.SIGKILL):
        found = self.find()
        for pid in found:
            with contextlib.suppress(ProcessLookupError):
                os.kill(pid, number)
        return found

    def parent(self):
        return parent_of(wait_until(self.find)[0])


@pytest.fixture
def marked(event, gate):
    event.problem(limits={"time": "20s"})
    program = Marked(gate)
    event.write("submissions/sum/a.py", program.source)
    yield program
    program.kill()


@pytest.mark.parametrize("number", [signal.SIGKILL, signal.SIGTERM])
def test_a_program_killed_once_from_outside_runs_again(event, backend, gate, marked, number):
    with grading(event, backend) as start:
        grade = start("a.py")
        wait_until(lambda: marked.kill(number))
        gate.open()
        assert grade.result().verdict == "AC"


def test_one_that_is_killed_every_time_is_a_judge_error_and_not_cached(
    event, backend, gate, marked
):
    with grading(event, backend) as start:
        grade, killed = start("a.py"), set()
        wait_until(lambda: killed.update(marked.kill()) or grade.done(), 120)
        assert grade.result().verdict == "JE"
        assert "outside the judge" in str(grade.result().message)
        assert len(killed) == 9  # Three attempts, each a run, its repeat and a muted one.
        gate.open()
        assert start("a.py").result().verdict == "AC"


def test_a_compiler_killed_from_outside_starts_again_from_clean_files(event, backend, gate, marked):
    event.write("submissions/sum/built/compiler.py", marked.source)
    event.write("submissions/sum/built/build", "set -e; mkdir out; python3 compiler.py > out/sum")
    event.write("submissions/sum/built/run", "cat out/sum")
    with grading(event, backend) as start:
        grade = start("built")
        wait_until(marked.kill)
        gate.open()
        assert grade.result().verdict == "AC", grade.result().message


def test_the_kernel_running_out_of_memory_is_told_by_its_own_count(event, backend, monkeypatch):
    event.problem()
    event.write("submissions/sum/a.py", "raise SystemExit(137)")
    with grading(event, backend) as start:
        with monkeypatch.context() as patch:
            patch.setattr("judge.sandbox.host.HOST.oom_kills", iter(range(99)).__next__)
            assert "out of memory" in str(start("a.py").result().message)
        grades = [start("a.py").result() for _ in range(2)]
    assert [(grade.verdict, grade.cached) for grade in grades] == [("RTE", False)] * 2


def test_a_crash_that_a_killed_child_may_have_caused_is_not_cached(event):
    event.problem()
    source = "import subprocess\nsubprocess.run(['sh', '-c', 'kill -9 $$'], check=True)"
    event.write("submissions/sum/a.py", source)
    with grading(event, None) as start:
        grades = [start("a.py").result() for _ in range(2)]
    assert [(grade.verdict, grade.cached) for grade in grades] == [("RTE", False)] * 2


def test_a_killed_supervisor_ends_its_program_which_then_runs_again(event, backend, gate, marked):
    with grading(event, backend) as start:
        grade = start("a.py")
        first = wait_until(marked.find)
        os.kill(marked.parent(), signal.SIGKILL)
        wait_until(lambda: not set(first) & set(marked.find()))
        gate.open()
        assert grade.result().verdict == "AC"


def test_a_judge_killed_with_its_supervisor_leaves_nothing_for_good(event, gate, marked, tmp_path):
    (temporary := tmp_path / "tmp").mkdir()
    event.popen["env"] = {**os.environ, "TMPDIR": str(temporary)}
    command = ("test", "sum", "submissions/sum/a.py", "--sandbox", backend_or_skip("landlock"))
    event.write("b.py", SUM)
    (temporary / "judge-box-examples").mkdir()
    with event.start(*command) as judge:
        supervisor = marked.parent()
        in_use = set(temporary.iterdir())
        assert event.test("b.py", None)["verdict"] == "AC"
        assert set(temporary.iterdir()) == in_use
        pause(judge.pid)  # So that neither can act on the other's end.
        os.kill(supervisor, signal.SIGKILL)
        judge.kill()
    wait_until(lambda: not marked.find())
    assert len(list(temporary.iterdir())) > 1
    event.test("b.py", None)
    assert [path.name for path in temporary.iterdir()] == ["judge-box-examples"]


# The linker needs 24 MB, and deletes what it had written when it fails.
LARGE_IN_C = """
#include <stdio.h>
volatile char table[12 << 20] = {3};
int main(void) { printf("%d\\n", table[0]); }
"""


def test_a_full_temporary_folder_is_a_judge_error_that_mends_itself(event, serve, tmp_path):
    need("gcc")
    backend_or_skip("bubblewrap")
    (temporary := tmp_path / "tmp").mkdir()
    event.problem()
    # The server gets a small disk of its own, with a file that takes most of it.
    small = ["bwrap", "--die-with-parent", "--dev-bind", "/", "/", "--size", str(48 << 20)]
    fill = 'head -c 40000000 /dev/zero > "$0/ballast"; echo $$ > pid; TMPDIR="$0" exec "$@"'
    event.command = [*small, "--tmpfs", temporary, "sh", "-c", fill, temporary, *event.command]
    server = serve(event, "--sandbox", backend_or_skip("landlock"))
    who = server.contestant("table")
    number = who.submit(LARGE_IN_C, name="a.c")
    grade = who.grade(number)
    assert (grade["verdict"], grade["coded"]["code"]) == ("JE", "will-retry")
    wait_until(lambda: "judged again in" in server.log())
    assert "another TMPDIR" in server.log()
    console = server.organiser()
    wait_until(lambda: "another TMPDIR" in console.get("/console").text)
    Path(f"/proc/{int((event.root / 'pid').read_text())}/root{temporary}/ballast").unlink()
    wait_until(lambda: who.grade(number)["verdict"] != "JE", 120)
    assert who.grade(number)["verdict"] == "AC"
    assert "TMPDIR" not in console.get("/console").text
    # Words alone prove nothing, but the organiser hears of them.
    assert who.grade(who.submit("#error Killed", name="a.c"))["verdict"] == "CE"
    wait_until(lambda: "If it was not to blame" in server.log())


def test_too_few_open_files_are_not_the_programs_fault(event):
    event.problem()
    source = "files = [open('/dev/null') for _ in range(500)]\nprint(3)"
    low = EventFolder(event.root, ["sh", "-c", 'ulimit -n 200; exec "$@"', "sh", *event.command])
    grade = low.test("a.py", source)
    assert (grade["verdict"], "ulimit -Hn" in grade["message"]) == ("JE", True)
    assert event.test("a.py", source)["verdict"] == "AC"


def test_a_small_stack_is_named_and_its_verdict_is_not_kept(event):
    need("gcc")
    event.problem()
    source = 'int main() { volatile char table[4 << 20]; table[0] = 3; printf("%d", table[0]); }'
    low = EventFolder(event.root, ["sh", "-c", 'ulimit -s 2048; exec "$@"', "sh", *event.command])
    assert "only 2 MiB of stack" in low.test("a.c", source)["cases"][0]["message"]
    assert event.test("a.c", source)["verdict"] == "AC"


def test_doctor_blames_no_language_for_the_machines_trouble(tmp_path):
    builder = Builder(sandbox := choose())
    sandbox.temporary = tmp_path / "gone"
    health = examine(LANGUAGES["python"], builder)
    assert (health.status, "another TMPDIR" in health.advice) == ("untested", True)


def test_a_failed_self_test_is_not_remembered(event, backend, open_folder):
    (folder := open_folder / uuid.uuid4().hex).mkdir()
    folder.chmod(0o755)
    tool = script(folder / "flaky", f'[ -e {folder}/mended ] && exec /bin/sh "$@"; exit 1')
    language = {"suffixes": [".flaky"], "run": [str(tool), "{source}"], "reads": [str(folder)]}
    event.write("event.yaml", str({"languages": {"flaky": language | {"self_test": "echo 42"}}}))
    event.problem()
    event.write("submissions/sum/a.flaky", "exit 1")
    with grading(event, backend) as start:
        assert "self-test" in str(start("a.flaky").result().message)
        (folder / "mended").touch()
        assert start("a.flaky").result().verdict == "RTE"


def test_a_file_that_is_no_program_is_not_a_judge_error(event, backend):
    language = {"suffixes": [".bin"], "run": ["{source}"]}
    event.write("event.yaml", str({"languages": {"raw": language}}))
    event.problem()
    event.write("submissions/sum/a.bin", "not a program")
    with grading(event, backend) as start:
        (case,) = start("a.bin").result().cases
    assert (case.verdict, case.failure.stderr) == ("RTE", "a.bin: Exec format error")


def test_waiting_for_a_slow_judge_is_free(event, backend, monkeypatch):
    """Each piece of output is taken late, for twice the limit on wall time in all."""

    def receive(channel, real=Channel.receive):
        message = real(channel)
        time.sleep(0.04 if isinstance(message[0], bytes) else 0)
        return message

    monkeypatch.setattr(Channel, "receive", receive)
    event.problem(limits={"time": "400ms"})
    event.write("submissions/sum/a.py", "print('3'.ljust(6_000_000))")
    with grading(event, backend) as start:
        grade = start("a.py").result()
    assert grade.verdict == "AC"
    assert grade.usage.wall_s > 2 * 0.4 + 1, "the judge was not slow enough to tell"


KILLED_WHILE_DRAFTING = """
import os, runpy
from judge.report import output
write = output.write_files
output.write_files = lambda *given: write(*given) and os.kill(os.getpid(), 9)
runpy.run_module("judge", run_name="__main__")
"""


def test_a_killed_publish_leaves_no_draft_in_the_site_or_in_git(event):
    need("git")
    event.problem()
    event.write("submissions/sum/a.py", SUM + "# my-secret")
    killed = EventFolder(event.root, [sys.executable, "-c", KILLED_WHILE_DRAFTING])
    killed.judge("publish", "pages/site", "--quick", status=-9)
    pages = event.root / "pages"

    def holding_the_secret():
        return [p for p in pages.rglob("*") if p.is_file() and b"my-secret" in p.read_bytes()]

    assert holding_the_secret()
    assert [path.name for path in (pages / "site").iterdir()] == [".judge-site.json"]
    git = EventFolder(pages, ["git"])
    git.judge("init", status=0)
    assert git.judge("add", "-A", "--dry-run", status=0).stdout == "add 'site/.judge-site.json'\n"

    event.write("event.yaml", "publish: {private_source: [a]}")
    event.write("pages/site/.draft-0a1b2c3d/assets/site.css", "my-secret, left by release 0.1.0")
    own = event.write("pages/site/.draft-notebook/ideas.md", "")
    event.judge("publish", "pages/site", "--quick", status=0)
    assert own.exists()
    assert not holding_the_secret()
    assert sorted(path.name for path in pages.iterdir()) == [".git", "site"]


def test_a_site_may_be_a_mount_point(event, tmp_path):
    backend_or_skip("bubblewrap")
    event.problem()
    event.write("submissions/sum/a.py", SUM)
    for folder in (site := tmp_path / "elsewhere", event.root / "site"):
        folder.mkdir()
    event.command = ["bwrap", "--dev-bind", "/", "/", "--bind", site, folder, *event.command]
    event.judge("publish", "site", "--quick", "--no-sandbox", status=0)
    assert (site / "index.html").exists()
    assert not list(tmp_path.rglob(".judge-draft-*"))
