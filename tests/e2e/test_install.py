"""The package works away from the checkout."""

import os
import shutil
import subprocess
import sys

import pytest
from support import ROOT, SUM, need
from support.installing import run, uv


@pytest.fixture(scope="module")
def from_git(install, wheel, open_folder):
    """pip builds and installs the package itself. Its dependencies are there already."""
    need("git")
    copy = open_folder / "repository"
    shutil.copytree(ROOT, copy, ignore=shutil.ignore_patterns(".*", "results", "__pycache__"))
    git = ["git", "-C", copy, "-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    for step in (["init", "-q"], ["add", "."], ["commit", "-qm", "Test"]):
        subprocess.run([*git, *step], check=True)
    python = (judge := install(wheel)).with_name("python")
    uv("pip", "uninstall", "--python", python, "doukaku-judge")
    assert not judge.exists()
    run(sys.executable, "-m", "pip", "--python", python, "install", f"git+{copy.as_uri()}")
    return judge


def init(home):
    home.judge("init", "demo", status=0)
    home.root /= "demo"
    for part in ("problems", "submissions"):
        shipped, copied = (
            {p.relative_to(root) for p in (root / part).rglob("*.*") if p.suffix != ".pyc"}
            for root in (ROOT, home.root)
        )
        assert copied == shipped
    return home


def test_init_then_grade(installed, as_user):
    home = init(as_user(installed))
    # tests/puzzles/test_examples.py grades them all; here these would only add time.
    shutil.rmtree(home.root / "problems/tetromino-bingo")
    for example in home.root.glob("submissions/*/*.*"):
        if example.suffix != ".py":
            example.unlink()
    grades = home.grade("--quick")
    assert home.results()["sandbox"] != "none"
    assert grades["pruned.py"]["verdict"] == grades["patterns.py"]["verdict"] == "AC"
    assert grades["any_suit.py"]["verdict"] == "WA"
    assert "[cluster]" in home.judge("grade", "--broker", "redis://127.0.0.1:1", status=2).stderr


def package_files(judge):
    (package,) = judge.parents[1].glob("lib/*/site-packages/judge")
    files = (path for path in package.rglob("*") if path.is_file() and path.suffix != ".pyc")
    return {path.relative_to(package): path.read_bytes() for path in files}


def test_git_gives_the_wheels_files_and_they_grade(installed, from_git, as_user):
    assert package_files(from_git) == package_files(installed)
    home = init(as_user(from_git))
    home.grade("card-game-any-suit", "--quick")
    assert home.results()["sandbox"] != "none"
    graded = [g for g in home.results()["grades"] if g["problem"] == "card-game-any-suit"]
    assert [grade["verdict"] for grade in graded] == ["AC", "AC", "WA", "AC"]
    assert "[cluster]" in home.judge("grade", "--broker", "redis://127.0.0.1:1", status=2).stderr


def test_an_unreadable_submission_is_a_judge_error_of_its_own(installed, as_user):
    home = as_user(installed)
    home.problem()
    home.write("submissions/sum/a.py", SUM).chmod(0)
    home.write("submissions/sum/b.py", SUM)
    reads_anything = os.geteuid() == 0 and "user" not in home.popen
    grades = home.grade(status=0 if reads_anything else 3)
    assert [g["verdict"] for g in grades.values()] == ["AC" if reads_anything else "JE", "AC"]
