"""Every program in functions/ gets its `expect:` verdict, by a call of the function in `calls:`.

The problem is to put a text in angle brackets; `io:` says how it arrives, and `says:` gives words
of the result. Many die on the text `own`, which shows whether their own tests were left out.
"""

import re
from pathlib import Path

import pytest
from support import EventFolder
from support.languages import installed_language

from judge.event.graders import open_grader
from judge.grading.job import Job
from judge.spec.event import load_event

CORPUS = Path(__file__).parents[1] / "functions"
PROGRAMS = sorted(path for path in CORPUS.glob("[!.]*.*") if path.suffix != ".toml")
TEXTS = ["abc", "", " あい ", 'a"\\%s']


def comments(program, key):
    return re.findall(rf"^\W+ {key}: (.+)$", program.read_text(), re.MULTILINE)


@pytest.fixture(scope="module")
def grade(tmp_path_factory):
    folder = EventFolder(tmp_path_factory.mktemp("functions"))
    for io, texts in {"lines": TEXTS, "stdin": ["", "two\n あ lines"]}.items():
        cases = [{"input": text, "expected": f"<{text}>", "sample": True} for text in texts]
        folder.problem(cases, slug=io, io=io, checker="exact", limits={"time": "2s"})
    event = load_event(folder.root)
    with open_grader(event, None, False, pytest.fail) as grader:

        def run(program):
            source, (io,) = event.program(program), comments(program, "io") or ["lines"]
            installed_language(source.language.id)
            return grader.grade(Job(event.problem(io), source))

        yield run


@pytest.mark.parametrize("program", PROGRAMS, ids=lambda path: path.name)
def test_program(program, grade):
    result = grade(program)
    failures = [case.failure for case in result.cases if case.failure]
    said = "\n".join([str(result.message), *(f"{f.message}\n{f.stderr}" for f in failures)])
    assert [result.verdict] == comments(program, "expect"), said
    assert result.function == "".join(comments(program, "calls")), said
    for words in comments(program, "says"):
        assert words in said
