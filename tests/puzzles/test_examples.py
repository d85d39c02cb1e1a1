"""The shipped puzzles and real case sets, graded by the judge."""

import json
import re

import pytest
from support import ROOT, EventFolder, missing, shared_data, verdicts
from support.clustering import Cluster

from judge.report.model import url_name
from judge.spec.event import load_event

EXAMPLES = sorted(path for path in ROOT.glob("submissions/*/*.*") if path.suffix != ".md")
SETS = ["10", "13", "18", "19", "2pre", "4pre", "6", "e18", "e27", "e29"]


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    demo = EventFolder(tmp_path_factory.mktemp("demo"))
    demo.judge("init", ".", status=0)
    return demo


@pytest.fixture(scope="module")
def grades(demo):
    demo.grade("--quick")
    return {(grade["problem"], grade["submission"]): grade for grade in demo.results()["grades"]}


@pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: f"{path.parent.name}/{path.name}")
def test_example_gets_its_declared_verdict(grades, path):
    (declared,) = re.findall(r"expect: ([A-Z]+)", path.read_text(encoding="utf-8"))
    grade = grades[path.parent.name, path.name]
    if grade["verdict"] == "SKIP":
        missing(grade["language"])
    assert grade["verdict"] == declared


def test_the_report_shows_examples_beside_the_references_and_ranks_none(demo, grades):
    examples = {key for key, grade in grades.items() if grade["example"]}
    assert examples == {(path.parent.name, path.name) for path in EXAMPLES}
    assert demo.results()["standings"] == []
    for slug, name in examples:
        page = (demo.root / f"results/problems/{slug}/by-{url_name(name)}.html").read_text("utf-8")
        references = [n for (s, n), g in grades.items() if s == slug and g["role"] == "reference"]
        assert all(text in page for text in ('class="tag">example<', *references))


def test_references_are_accepted(grades):
    references = [grade for grade in grades.values() if grade["role"] == "reference"]
    assert [grade["verdict"] for grade in references] == ["AC"] * 6


def test_lookup_missing_one_fails_only_hidden_cases(grades):
    cases = load_event(ROOT).problem("tetromino-bingo").cases
    got = verdicts(grades["tetromino-bingo", "lookup_missing_one.py"])
    assert {verdict for case, verdict in zip(cases, got, strict=True) if case.sample} == {"AC"}
    assert "WA" in got


def test_two_workers_grade_the_examples_as_the_laptop_does(demo, grades, tmp_path):
    def outcome(grade):
        told = ("name", "verdict", "message", "input", "expected", "output", "stderr")
        return grade["language"], [[case.get(key) for key in told] for case in grade["cases"]]

    slugs = ("card-game", "card-game-any-suit")  # The bingo would only add time.
    with Cluster(tmp_path) as cluster:
        cluster.worker("first")
        cluster.worker("second")
        cluster.wait_for_workers(2, slots=2)
        demo.grade(*slugs, "--quick", "--broker", cluster.url, env=cluster.env)
        names = {worker["name"] for worker in cluster.workers()}
    remote = demo.results()["grades"]
    assert list(map(outcome, remote)) == list(map(outcome, grades.values()))
    assert {grade["worker"] for grade in remote if grade["problem"] in slugs} == names


def test_verify_passes_and_names_what_the_bingo_sample_lacks(demo):
    said = demo.judge("verify", status=0).stdout
    assert "the samples lack 3 of 19 features:  #/#/#/#  .#/##/#.  #./##/#.\n" in said
    assert "all cases cover all 19 features" in said
    assert "all cases cover all 8 features" in said


WRONG = [path for path in EXAMPLES if "expect: WA" in path.read_text(encoding="utf-8")]


@pytest.mark.parametrize("path", WRONG, ids=lambda path: path.name)
def test_stress_finds_a_minimal_failure_of_each_wrong_example(demo, path):
    slug = path.parent.name
    found = json.loads(
        demo.judge("stress", slug, path, "--json", "--seconds", 100, status=1).stdout
    )
    assert found["output"] != found["expected"]
    # A hand, or the call line and one card.
    sizes = [len(re.split("[,/]", line)) for line in found["input"].split("\n")]
    assert sizes == ([99, 25] if "bingo" in slug else [8])


def real_set(name):
    folder = shared_data("doukaku")
    sides = ((folder / f"{name}.{end}").read_text().split("\n")[:-1] for end in ("in", "out"))
    return list(zip(*sides, strict=True))


@pytest.mark.parametrize(("io", "most"), [("lines", None), ("stdin", 8)])
def test_real_sets_reach_program_and_checker_unchanged(event, io, most):
    pairs = [pair for name in SETS for pair in real_set(name)[:most]]

    def typed(text):  # Unquoted wherever YAML can hold it so.
        plain = re.fullmatch(r"\w[^#]*", text) and ": " not in text and text[-1] not in " :"
        return text if plain else json.dumps(text)

    cases = "".join(f"- input: {typed(a)}\n  expected: {typed(b)}\n" for a, b in pairs)
    event.write(
        "problems/sum/problem.yaml", f"io: {io}\nchecker: {{program: c.py}}\ncases:\n{cases}"
    )
    # The program says what it read; the checker compares all three with its own copy of the set.
    event.write(
        "problems/sum/c.py",
        f"""
        import sys
        given, answer = (open(name, newline="").read() for name in sys.argv[1:3])
        known = given.endswith("\\n") and (given[:-1], answer) in {pairs!r}
        sys.exit(42 if known and sys.stdin.read() == given.encode().hex() + "\\n" else 43)
        """,
    )
    grade = event.test("hex.py", "import sys\nfor line in sys.stdin.buffer: print(line.hex())")
    assert verdicts(grade) == ["AC"] * len(pairs)
