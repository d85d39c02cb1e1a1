"""Writing the answers that references give, and telling them from typed ones."""

import re
import tempfile
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from judge.authoring.case_list import CaseList
from judge.core.blob import Blob
from judge.core.errors import InputError
from judge.spec.problem import load_draft, load_problem

HEAD = "references: [solver] # 模範解答"
LAYOUTS = [
    "cases:\n  - {input: a, sample: true}  # note\n  - {name: two, input: 'b'}\n",
    "cases:\n- input: a  \n  sample: true # note\n\n# more\n- input: |\n    b\n\ntitle: x",
    "cases:\r\n    -\r\n      name: x # note\r\n      input: a\r\n    - input: |+\r\n       b\r\n",
    "cases: # note\r- input: a\r- input: b\r",
    "cases: [input: a, input: b] # note\n",
    'cases: [ # note\n  {"input":"a"},\n  {input: b,\n   sample: true,},\n]\n',
    "cases:\n- input_file: a.in # note\n- {expected_file: new/b.txt, input:\tb}\n",
]


def problem_with(root, text, **files):
    folder = root / "problems/p"
    for name, content in {"solver/run": "", "a.in": "a\n", **files}.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(content)
    line_end = re.search("\r\n?|\n|$", text)[0] or "\n"
    (folder / "problem.yaml").write_bytes((HEAD + line_end + text).encode())
    return folder


def fill(folder, *answers):
    listing, cases = CaseList(folder), load_draft(folder, ()).problem.cases
    answered = zip(cases, map(Blob.of_text, answers), strict=True)
    listing.fill({n: replace(case, expected=text) for n, (case, text) in enumerate(answered)})
    listing.save()
    return [case.as_pair() for case in load_problem(folder, ()).cases]


def origins(folder):
    return [entry.origin for entry in load_draft(folder, ()).entries]


def edit(folder, old, new):
    path = folder / "problem.yaml"
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new, 1))


def refusal(folder, load=load_problem):
    with pytest.raises(InputError) as caught:
        load(folder, ())
    return str(caught.value)


ANSWERS = st.sampled_from(["", "-", "no", "051", " a # b", "x\ny", "\ufeff\0", "long\n" * 99 + "."])
ANSWERS |= st.text(max_size=5).filter(lambda text: not text.endswith("\n"))


@pytest.mark.parametrize("layout", LAYOUTS)
@settings(max_examples=10)
@given(st.lists(st.tuples(ANSWERS, ANSWERS), min_size=2, max_size=2))
def test_any_answer_is_filled_in_and_renewed_in_any_layout(layout, rounds):
    with tempfile.TemporaryDirectory() as root:
        folder = problem_with(Path(root), layout)
        for answers in rounds:
            assert fill(folder, *answers) == list(zip("ab", answers, strict=True))
            assert origins(folder) == ["filled", "filled"]
        text = (folder / "problem.yaml").read_text()
        assert "# note" in text
        assert all(path.name in text for path in folder.rglob("*.out"))


@pytest.mark.parametrize("layout", LAYOUTS)
def test_filling_only_adds_to_the_setters_text(tmp_path, layout):
    folder = problem_with(tmp_path, layout)
    fill(folder, "1", "2")
    after = iter((folder / "problem.yaml").read_bytes())
    assert all(byte in after for byte in layout.encode())


def test_an_empty_answer_is_no_missing_one(tmp_path):
    cases = "cases:\n- {input: a, expected: ''}\n- input: b\n  expected:\n- {input: }\n"
    folder = problem_with(tmp_path, cases)
    assert origins(folder) == ["typed", "typed", "missing"]
    edit(folder, "- {input: a, expected: ''}\n- input: b\n  expected:\n", "")
    assert (fill(folder, ""), origins(folder)) == ([("", "")], ["filled"])


def test_an_edit_of_the_input_outdates_an_answer_and_one_of_the_answer_makes_it_typed(tmp_path):
    folder = problem_with(tmp_path, "cases:\n- input: x\n- input: y\n- input_file: a.in\n")
    fill(folder, "1", "2", "3")
    (folder / "a.out").write_bytes(b"3\r\n")  # As an editor saves it.
    edit(folder, "input: x", "input: z")
    edit(folder, '"2"', "20")
    assert origins(folder) == ["outdated", "typed", "filled"]
    assert "problem.yaml:3: the input was edited after its answer was filled in" in refusal(folder)
    (folder / "a.in").write_text("other\n")
    assert origins(folder)[2] == "outdated"


def test_an_unanswered_case_names_the_file_the_line_and_the_command(tmp_path, monkeypatch):
    problem_with(tmp_path / "my event", "cases:\n" + "- input: a\n" * 200)
    monkeypatch.chdir(tmp_path)
    said = refusal(Path("my event/problems/p"))
    assert said.startswith("my event/problems/p/problem.yaml:3: the case has no answer yet (like")
    assert "run `judge generate p --event 'my event'`" in said
    monkeypatch.chdir("my event")
    assert "run `judge generate p` " in refusal(Path("problems/p"))


@pytest.mark.parametrize(
    ("case", "words"),
    [
        ("{input: a, expcted: 1}", "did you mean `expected`?"),
        ("{input_file: a.in}", "add `expected_file: a.out`, or remove that file"),
        ("{input: a, expected_file: a.otu}", "did you mean `a.out`?"),
        ("{input: a, expected_file: ../b.out}", "outside the problem's folder"),
        ("{input: a, filled: yes}", "not a mark that `judge generate` wrote"),
    ],
)
def test_a_mislaid_answer_is_not_filled_in(tmp_path, case, words):
    folder = problem_with(tmp_path, f"cases: [{case}]", **{"a.out": "typed"})
    assert words in refusal(folder, load_draft)


def test_a_file_that_two_cases_name_is_not_overwritten(tmp_path):
    cases = "cases:\n- {input: a, expected_file: z.out}\n- {input: b, expected_file: z.out}\n"
    assert fill(problem_with(tmp_path, cases), "1", "2") == [("a", "1"), ("b", "2")]


def test_an_edit_made_meanwhile_is_kept(tmp_path):
    folder = problem_with(tmp_path, "cases: [{input_file: a.in}]\n")
    listing = CaseList(folder)
    listing.fill({0: load_draft(folder, ()).problem.cases[0]})
    edit(folder, "cases:", "title: mine\ncases:")
    before = {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}
    with pytest.raises(InputError, match="edited while the command ran"):
        listing.save()
    assert {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")} == before
