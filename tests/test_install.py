"""The package works away from the checkout."""

import shutil
import subprocess

import pytest
from support import ROOT, need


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
    # tests/test_examples.py grades these; here they would only add time.
    for slow in home.root.glob("submissions/tetromino-bingo/*.py"):
        slow.unlink()
    grades = home.grade()
    assert home.results()["sandbox"] != "none"
    assert grades["pruned.py"]["verdict"] == grades["flood_fill.py"]["verdict"] == "AC"
    assert grades["any_suit.py"]["verdict"] == "WA"
