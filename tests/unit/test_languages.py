"""The manual's table of languages."""

from support import ROOT
from support.languages import LANGUAGES, OPTIONAL


def test_the_manual_lists_each_language_and_whether_ci_runs_it():
    lines = (ROOT / "docs/languages.md").read_text(encoding="utf-8").splitlines()
    rows = [line.strip("| ").split(" | ") for line in lines if line.endswith(("yes |", "no |"))]
    assert {row[0].strip("`"): (row[1], row[-1]) for row in rows} == {
        name: (" ".join(f"`{s}`" for s in language.suffixes), "no" if name in OPTIONAL else "yes")
        for name, language in LANGUAGES.items()
    }
