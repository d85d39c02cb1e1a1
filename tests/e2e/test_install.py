"""The package works away from the checkout."""

import os
import shutil
import subprocess

import pytest
from support import ROOT, SUM, need


@pytest.fixture(scope="module")
def from_git(install, open_folder):
    need("git")
    copy = open_folder / "repository"
    shutil.copytree(ROOT, copy, ignore=shutil.ignore_patterns(".*", "results", "__pycache__"))
    git = ["git", "-C", copy, "-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    for step in (["init", "-q"], ["add", "."], ["commit", "-qm", "Test"]):
        subprocess.run([*git, *step], check=True)
    return install(f"git+{copy.as_uri()}")


@pytest.mark.parametrize("origin", ["installed", "from_git"])
def test_init_then_grade(origin, as_user, request):
    home = as_user(request.getfixturevalue(origin))
    home.judge("init", "demo", status=0)
    home.root /= "demo"
    for part in ("problems", "submissions"):
        shipped, copied = (
            {p.relative_to(root) for p in (root / part).rglob("*.*") if p.suffix != ".pyc"}
            for root in (ROOT, home.root)
        )
        assert copied == shipped
    # tests/puzzles/test_examples.py grades it; here it would only add time.
    shutil.rmtree(home.root / "problems/tetromino-bingo")
    grades = home.grade("--quick")
    assert home.results()["sandbox"] != "none"
    assert grades["pruned.py"]["verdict"] == grades["patterns.py"]["verdict"] == "AC"
    assert grades["any_suit.py"]["verdict"] == "WA"
    assert "[cluster]" in home.judge("grade", "--broker", "redis://127.0.0.1:1", status=2).stderr


def test_an_unreadable_submission_is_a_judge_error_of_its_own(installed, as_user):
    home = as_user(installed)
    home.problem()
    home.write("submissions/sum/a.py", SUM).chmod(0)
    home.write("submissions/sum/b.py", SUM)
    reads_anything = os.geteuid() == 0 and "user" not in home.popen
    grades = home.grade(status=0 if reads_anything else 3)
    assert [g["verdict"] for g in grades.values()] == ["AC" if reads_anything else "JE", "AC"]
