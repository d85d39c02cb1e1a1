"""results.json."""

import json
from collections.abc import Iterable, Iterator
from pathlib import Path

from judge.core.files import write_atomically
from judge.core.results import Grade

FORMAT = 1


def write_results(path: Path, sandbox: str, grades: Iterable[Grade]) -> None:
    write_atomically(path, (piece.encode() for piece in _pieces(sandbox, grades)))


def _pieces(sandbox: str, grades: Iterable[Grade]) -> Iterator[str]:
    """A grade a line, so that a large event is never in memory as one text."""
    yield f'{{"format": {FORMAT}, "sandbox": {json.dumps(sandbox)}, "grades": ['
    for position, grade in enumerate(grades):
        yield ("," if position else "") + "\n" + json.dumps(grade.to_json(), ensure_ascii=False)
    yield "\n]}\n"
