"""Editing a problem's list of cases, and shrinking an input."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from judge.authoring.case_list import CaseList
from judge.authoring.shrink import shrink
from judge.core.blob import Blob
from judge.core.problem import Case
from judge.spec.problem import load_draft, load_problem

LAYOUTS = [
    "cases:\n- input: a  \n  expected: |\n    b\n\n# note\ntitle: x\n",
    "cases:\r\n    -\r\n      input: a\r\n      expected: 'b' # note\r\ntitle: x",
    '{"cases": [{"input": "a", "expected": "b"}], "title": "x"} # note',
    "title: x\ncases: [ # note\n  {input: a, expected: b},\n]\n",
    "title: x # note\ncases: []\n",
]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_cases_are_added_and_replaced_in_any_layout(event, layout):
    folder = event.write("p/problem.yaml", layout.encode()).parent
    own = [case.as_pair() for case in load_draft(folder, ()).problem.cases]
    for name, text in (("new-1", "long" * 200), ("new-2", "- # '\"")):
        cases = [
            Case(f"{name}{n}", Blob.of_text(text, final_newline=True), Blob.of_text("-"))
            for n in "ab"
        ]
        listing = CaseList(folder)
        listing.add(cases, ["new-1a", "new-1b"])
        listing.save()
        problem = load_problem(folder, ())
        assert [case.as_pair() for case in problem.cases] == [*own, (text, "-"), (text, "-")]
    assert problem.title.en == "x"
    assert "# note" in (folder / "problem.yaml").read_text()
    assert not list(folder.glob("cases/*"))


@given(
    st.lists(st.lists(st.integers(0, 500), min_size=1, max_size=6), max_size=8),
    st.integers(100, 500),
)
def test_shrinking_reaches_the_one_thing_that_matters(rows, culprit):
    text = "\n".join(" ".join(map(str, row)) for row in [*rows[:3], [7, culprit], *rows[3:]])
    assert shrink(text, lambda smaller: any(int(n) >= 100 for n in smaller.split())) == "100"
