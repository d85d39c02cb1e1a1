"""Whose the files under submissions/ are, and grading some problems only."""

import unicodedata

from support import SUM
from support.outputs import from_results

RANDOM = "import os; print(os.urandom(8).hex())"


def owners(event):
    return {g["submission"]: (g["contestant"], g["late"]) for g in event.results()["grades"]}


def standings(event):
    return from_results((event.root / "results/results.json").read_bytes(), "casual")


def test_versions_spellings_and_front_matter_find_their_owner(event):
    event.problem()
    decomposed = unicodedata.normalize("NFD", "ビット")
    files = {
        "memo.py": "print(0)",
        "Memo.v2.py": SUM,
        "bit.board.py": SUM,
        "ビット.py": "print(0)",
        f"{decomposed}.2.py": "print(1)",
        "attempt.py": SUM,
        "attempt.md": "---\nauthor: ビット\nlate: true\nurl: https://example.invalid/a\n---\nLater.",
        "sieve.py": SUM,
        "SIEVE.md": "---\nlate: yes\n---\n",
    }
    for name, text in files.items():
        event.write(f"submissions/sum/{name}", text)
    event.grade("--quick")
    assert owners(event) == {
        "memo.py": ("memo", False),
        "Memo.v2.py": ("memo", False),
        "bit.board.py": ("bit.board", False),
        "ビット.py": ("ビット", False),
        f"{decomposed}.2.py": ("ビット", False),
        "attempt.py": ("ビット", True),
        "sieve.py": ("sieve", True),
    }
    assert standings(event) == [(1, "bit.board", 1), (1, "memo", 1), (3, "ビット", 0)]
    page = next(event.root.glob("results/problems/sum/by-attempt*")).read_text("utf-8")
    assert ('href="https://example.invalid/a"' in page, "author:" in page) == (True, False)


def test_anonymity_covers_every_file_of_a_person_and_one_who_sent_nothing(event, serve):
    event.problem()
    event.write("event.yaml", "publish: {anonymous: [BRUTE, quiet-one]}")
    for name in ("brute.py", "brute.v2.py"):
        event.write(f"submissions/sum/{name}", SUM)
    event.write("submissions/sum/brute.md", "---\nurl: https://example.invalid/home\n---\n")
    server = serve(event)
    user = server.contestant("Brute")
    server.contestant("quiet-one")
    user.grade(user.submit(SUM))
    event.judge("publish", "site", "--quick", status=0)
    files = [path for path in event.root.glob("site/**/*") if path.is_file()]
    text = "".join(f"{path.name}{path.read_text('utf-8')}" for path in files).lower()
    assert [secret for secret in ("brute", "quiet-one", "/home") if secret in text] == []
    assert len(list(event.root.glob("site/problems/sum/by-anonymous*"))) == 3


def test_grading_one_problem_runs_only_that_and_keeps_the_rest(event):
    def outputs(*arguments):
        event.judge("grade", "--quick", "--no-cache", *arguments, status=0)
        return {g["problem"]: g["cases"][0].get("output") for g in event.results()["grades"]}

    for slug in "abc":
        event.problem(slug=slug)
        event.write(f"submissions/{slug}/memo.py", SUM if slug == "c" else RANDOM)
    first, second = outputs(), outputs("problems/a/")
    assert (first["a"] != second["a"], first["b"] == second["b"]) == (True, True)
    assert standings(event) == [(1, "memo", 1)]
    page = next(event.root.glob("results/ja/problems/b/by-memo*")).read_text("utf-8")
    assert "正解と異なります" in page

    event.write("submissions/c/memo.py", "print(0)")
    assert "new or changed: c/memo.py" in event.judge("grade", "a", "b", status=0).stderr
    assert event.results()["standings"][0]["problems"]["c"]["pending"] == 1
    assert "use one of" in event.judge("grade", "nothing", status=2).stderr
    event.write("results/results.json", "{")
    assert "with no problem" in event.judge("grade", "a", status=2).stderr


def test_a_name_is_kept_back_also_on_an_example_and_beside_another_author(event):
    event.problem()
    event.write("event.yaml", "publish: {anonymous: [brute, memo], private_source: [brute]}")
    event.write("submissions/sum/brute.py", SUM)
    event.write("submissions/sum/brute.slow.py", f"# expect: AC\n{SUM}# trade secret")
    event.write("submissions/sum/memo.py", f"# By memo.\n{SUM}")
    event.write("submissions/sum/memo.md", "---\nauthor: Team Table\n---\n")
    said = event.judge("publish", "site", "--quick", status=0).stderr
    assert "sum/memo.py contains the anonymous name `memo`" in said
    text = "".join(path.read_text("utf-8") for path in event.root.glob("site/**/*.html"))
    assert [secret for secret in ("brute", "trade secret", "Team Table") if secret in text] == []


def test_the_names_of_a_persons_files_decide_no_penalty(event):
    event.problem()
    event.write("event.yaml", "scoring: icpc")
    for name in ("brute.py", "brute.first.py", "memo.py", "memo.try.py"):
        event.write(f"submissions/sum/{name}", SUM if name.count(".") == 1 else "print(0)")
    event.grade("--quick")
    assert [(row["rank"], row["penalty"]) for row in event.results()["standings"]] == [(1, 0)] * 2


def test_files_that_the_board_will_not_show_and_stray_notes_are_pointed_out(event, serve):
    event.problem()
    event.write("submissions/sum/memo.py", SUM)
    event.write("submissions/sum/lookup.py", "# expect: WA\n")
    event.write("submissions/sum/mem.md", "A table.")
    assert "the board does not show the files" in serve(event).log()
    done = event.judge("grade", "--quick", status=0)
    assert "nobody has submitted live" in done.stderr
    assert "mem.md: this note is not shown" in done.stderr
    assert "2 programs on 1 problem." in done.stdout
    assert [line[:2] for line in done.stdout.splitlines() if "(example)" in line] == ["WA"]
