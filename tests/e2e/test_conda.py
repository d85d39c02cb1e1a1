"""Installing from the real conda-forge, whose Python lacks calls that a distribution's has."""

import os
import re
import subprocess

import pytest
from support import SUM, EventFolder, verdicts
from support.installing import install_into
from support.serving import CASES

# The newest, as the other tests run on Debian's, which is the oldest that is supported.
VERSION = "3.15"

INTERACTOR = """
    import sys
    print(open(sys.argv[1]).read().strip(), flush=True)
    sys.exit(42 if input() == open(sys.argv[2]).read().strip() else 43)
"""


@pytest.fixture(scope="module")
def prefix(open_folder, wheel):
    """The package is installed into a Python that `judge install` has fetched."""
    folder = open_folder / "conda"
    event = EventFolder(folder, env=os.environ | {"XDG_DATA_HOME": str(folder)}, umask=0o022)
    event.write("event.yaml", f"languages: {{python: {{conda: [python={VERSION}]}}}}")
    assert f"Python {VERSION}" in event.judge("install", "python", status=0).stdout
    prefix = (folder / "judge/toolchains/languages/python").resolve()
    install_into(prefix, f"{wheel}[install]")
    return prefix


@pytest.fixture
def event(prefix, tmp_path):
    return EventFolder(tmp_path / "event", [prefix / "bin/judge"])


def test_it_grades(backend, event, prefix):
    event.problem(CASES)
    event.problem(CASES, "talk", interactor="ask.py")
    event.write("problems/talk/ask.py", INTERACTOR)
    for slug in ("sum", "talk"):
        event.write(f"submissions/{slug}/adds.py", SUM)
        event.write(f"submissions/{slug}/guesses.py", "input(); print(3)")
    event.problem([("", str(prefix))], "where")
    event.write("submissions/where/tells.py", "import sys; print(sys.prefix)")
    event.grade("--quick", "--sandbox", backend)
    results = event.results()
    assert results["sandbox"] == backend
    assert {(g["problem"], g["submission"]): verdicts(g) for g in results["grades"]} == {
        ("sum", "adds.py"): ["AC", "AC"],
        ("sum", "guesses.py"): ["AC", "WA"],
        ("talk", "adds.py"): ["AC", "AC"],
        ("talk", "guesses.py"): ["AC", "WA"],
        ("where", "tells.py"): ["AC"],
    }, results["grades"]


@pytest.mark.parametrize("as_user", ["ordinary user"], indirect=True)
def test_an_ordinary_user_installs_a_language_that_is_not_on_path(prefix, as_user):
    home = as_user(prefix / "bin/judge")
    network = {k: v for k, v in os.environ.items() if k.upper().endswith(("_PROXY", "CERT_FILE"))}
    home.popen["env"] |= network | {"PATH": "/nowhere"}
    home.problem(CASES)
    source = 'print(io.read("n") + io.read("n"))'
    assert "To get it: judge install lua" in home.test("a.lua", source)["message"]
    home.judge("install", "lua", status=0)
    assert verdicts(home.test("a.lua", source)) == ["AC", "AC"]


def test_its_imports_are_not_compiled_in_a_programs_time(prefix):
    command = [prefix / "bin/python", "-I", "-B", "-v", "-c", "import graphlib"]
    said = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    assert re.search(r"code object from .*graphlib.*\.pyc", said)


def test_it_serves_an_event(event, serve):
    event.problem(CASES)
    who = serve(event).contestant("adder")
    assert verdicts(who.grade(who.submit(SUM))) == ["AC", "AC"]
    assert "adder" in who.get("/board").text
