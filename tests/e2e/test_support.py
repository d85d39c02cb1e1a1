"""The guards and helpers that the other tests rely on."""

import os
import re
import sys

import psutil
import pytest
from support import ROOT, EventFolder, wait_until
from support.serving import Server

STARTS_PROCESSES = """
    import contextlib, os, subprocess, sys
    import pytest

    def start():
        subprocess.run([sys.executable, "-c", ""])

    @pytest.fixture(scope="module")
    def started():
        start()

    def test_directly():
        start()

    def test_in_a_fixture(started):
        pass

    def test_and_hides_it():
        with contextlib.suppress(BaseException):
            os.system("exit")

    def test_not_at_all():
        pass
"""


def test_only_a_unit_test_fails_for_starting_a_process(tmp_path):
    suite = EventFolder(tmp_path, [sys.executable, "-m", "pytest"])
    suite.write("unit/conftest.py", (ROOT / "tests/unit/conftest.py").read_bytes())
    suite.write("unit/test_in.py", STARTS_PROCESSES)
    suite.write("whole/test_out.py", STARTS_PROCESSES)
    said = suite.judge("-v", status=1).stdout
    assert re.findall(r"^\S+::\w+ ([A-Z]+)", said, re.MULTILINE) == [
        *("FAILED", "ERROR", "FAILED", "PASSED"),
        *["PASSED"] * 4,
    ]
    assert "move it to tests/e2e" in said


HALF_A_LINE = r"""
import os, signal
os.write(1, b"Join: http://127.0.0.1:1/join/a\nOrganiser: http://127.0.0.1:1/organiser/b\n")
os.write(1, "あ".encode()[:2])
open("written", "w").close()
signal.sigwait([signal.SIGTERM])
"""


def test_a_servers_log_is_read_in_whole_lines(tmp_path):
    with Server(EventFolder(tmp_path, [sys.executable, "-c", HALF_A_LINE]), port=0) as server:
        wait_until((tmp_path / "written").exists)
        assert server.log().endswith("/organiser/b\n")
        server.kill()


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux forks its commands")
def test_a_forked_command_is_a_child_with_its_own_folder_and_variables(event, monkeypatch):
    monkeypatch.delenv("JUDGE_FORK", raising=False)
    event.judge("serve", status=2)  # The first start is never a fork, and there is no problem yet.
    event.problem()
    event.popen["env"] = os.environ | {"TMPDIR": str(event.root / "absent")}
    with Server(event) as server:
        process = psutil.Process(server.process.pid)
        assert process.cmdline()[-1].endswith("original.py")
        assert (process.ppid(), process.cwd()) == (os.getpid(), str(event.root))
        assert "TMPDIR" in server.log()
        server.kill()
    assert server.process.returncode == -9
