"""Changing the list of cases in a problem.yaml, and not a character besides."""

import os
import re
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from itertools import pairwise
from pathlib import Path, PurePosixPath
from typing import Any

import yaml

from judge.core.encoding import detect_encoding, read_text
from judge.core.errors import mistake
from judge.core.files import draft_folder, write_files
from judge.core.problem import Case
from judge.spec.document import MAX_BYTES
from judge.spec.filling import mark_of
from judge.spec.syntax import LOADER
from judge.spec.writing import INLINE_BYTES, Files, case_entry, fits_a_file, quoted

_INPUT_KEYS, _ANSWER_KEYS = ("input", "input_file"), ("expected", "expected_file")

# What takes the place of the text from a start to an end.
_Splice = tuple[int, int, str]


class CaseList:
    """A problem.yaml as it was when this was made. Nothing is written until `save`."""

    def __init__(self, folder: Path) -> None:
        self._folder, self.path = folder, folder / "problem.yaml"
        self._saved, self._encoding = self.path.read_bytes(), detect_encoding(self.path)
        text = read_text(self.path).replace("\r", "\n")  # To YAML, a bare CR ends a line too.
        self._text = self._before = text.removesuffix("\n") + "\n"
        self._files: Files = {}
        self._unused = set[Path]()

    def _cases(self) -> Any:
        return _value(yaml.compose(self._text, LOADER), "cases")

    def _files_of(self, item: Any) -> list[Path]:
        named = (_value(item, key) for key in ("input_file", "expected_file"))
        return [(self._folder / node.value).resolve() for node in named if node]

    def fill(self, answered: Mapping[int, Case]) -> None:
        """Give the cases at these positions their answers, and mark those as filled in."""
        items = self._cases().value
        uses = Counter(path for item in items for path in self._files_of(item))
        splices = list[_Splice]()
        for position, case in answered.items():
            answer = self._answer(items[position], case, uses)
            mark = f"filled: {quoted(mark_of(case.input, case.expected))}"
            splices += _filling(self._text, items[position], answer, mark)
        pieces, at = [], 0
        for start, end, new in sorted(splices, key=lambda splice: splice[:2]):
            pieces += [self._text[at:start], new]
            at = end
        self._text = "".join([*pieces, self._text[at:]])

    def _answer(self, item: Any, case: Case, uses: Counter[Path]) -> str:
        """A key and its value. An answer's file is overwritten only if no other case names it."""
        source, own = _value(item, "input_file"), _value(item, "expected_file")
        beside = source and str(PurePosixPath(source.value).with_suffix(".out"))
        if not fits_a_file(case.expected):
            name = None
        elif own and uses[(self._folder / own.value).resolve()] == 1:
            name = own.value
        elif beside and self._is_free(beside, uses):
            name = beside
        elif case.expected.size > INLINE_BYTES:
            name = f"cases/{case.input.digest[:8]}{case.expected.digest[:8]}.out"
        else:
            name = None
        if own and name != own.value:
            self._unused.add((self._folder / own.value).resolve())
        if name is None:
            return f"expected: {quoted(case.expected.text)}"
        self._files[name] = case.expected.chunks()
        return f"expected_file: {quoted(name)}"

    def _is_free(self, name: str, uses: Counter[Path]) -> bool:
        path = self._folder / name
        return not (name in self._files or os.path.lexists(path) or uses[path.resolve()])

    def add(
        self, cases: Sequence[Case], dropping: Collection[str] = (), *, as_filled: bool = False
    ) -> None:
        """Add `cases` at the end, and remove those named in `dropping` with their files."""

        def is_dropped(item: Any) -> bool:
            if dropped := bool((name := _value(item, "name")) and name.value in dropping):
                self._unused.update(self._files_of(item))
            return dropped

        def entry(case: Case) -> str:
            # Named by content, a new file cannot change a case that was renamed to keep it.
            stem = f"{case.name}-{case.input.digest[:6]}{case.expected.digest[:6]}"
            mark = mark_of(case.input, case.expected) if as_filled else None
            return case_entry(case, stem, self._files, mark=mark)

        self._text = _edited(self._text, self._cases(), [*map(entry, cases)], is_dropped)

    def save(self) -> None:
        """Everything is written aside first, so a full disk changes nothing."""
        if self._text == self._before and not self._files:
            return
        line_end = re.search("\r\n?|\n", self._saved.decode(self._encoding))
        # An editor that saved another encoding needs a BOM to notice UTF-8.
        has_mark = self._encoding != "utf-8-sig" or self._saved.startswith(b"\xef\xbb\xbf")
        text = self._text.replace("\n", line_end[0]) if line_end else self._text
        data = text.encode("utf-8-sig" if has_mark else "utf-8")
        if len(data) > MAX_BYTES:
            raise mistake(self.path, "the cases would make this file too large", "ask for fewer")
        used = {path for item in self._cases().value for path in self._files_of(item)}
        files = {**self._files, self.path.name: [data]}
        with draft_folder(self._folder) as drafts:
            numbered = write_files(drafts, ((str(n), new) for n, new in enumerate(files.values())))
            if self.path.read_bytes() != self._saved:
                cause = "this file was edited while the command ran, so nothing was written"
                raise mistake(self.path, cause, "run the command again")
            targets = [(self._folder / name).resolve() for name in files]
            for number, target in zip(numbered, targets, strict=True):
                _make_ready(drafts / number, target)
            for number, target in zip(numbered, targets, strict=True):
                (drafts / number).replace(target)
        for path in self._unused - used:
            path.unlink(missing_ok=True)


def _make_ready(draft: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    with draft.open("rb") as file:
        os.fsync(file.fileno())
    if target.exists():  # A private file stays private.
        draft.chmod(target.stat().st_mode)


def _pair(mapping: Any, keys: Collection[str]) -> Any:
    return next((pair for pair in mapping.value if pair[0].value in keys), None)


def _value(mapping: Any, key: str) -> Any:
    return (pair := _pair(mapping, [key])) and pair[1]


def _end(text: str, node: Any) -> int:
    """Just past a value. A block's end mark lies past the comments and blank lines below it."""
    while isinstance(node, yaml.MappingNode) and not node.flow_style:
        node = node.value[-1][1]
    start, end = int(node.start_mark.index), int(node.end_mark.index)
    if getattr(node, "style", None) not in ("|", ">"):
        return end
    keeps_blank_lines = "+" in text[start : start + 3]
    return end - 1 if keeps_blank_lines else start + len(text[start:end].rstrip("\n"))


def _line_end(text: str, node: Any) -> int:
    return text.index("\n", _end(text, node)) + 1


def _filling(text: str, item: Any, answer: str, mark: str) -> Iterator[_Splice]:
    """A new answer follows the input, and a new mark comes last."""
    start, end = item.start_mark.index, _end(text, item.value[-1][1])
    lacks_braces = item.flow_style and text[start] != "{"  # As in `[input: a, input: b]`.
    if lacks_braces:
        yield start, start, "{"
    for keys, new, (_, before) in (
        (_ANSWER_KEYS, answer, _pair(item, _INPUT_KEYS)),
        (["filled"], mark, item.value[-1]),
    ):
        if old := _pair(item, keys):
            yield old[0].start_mark.index, _end(text, old[1]), new
        elif item.flow_style:
            at = _end(text, before)
            yield at, at, " " * (text[at - 1] == ":") + f", {new}"
        else:
            at = _line_end(text, before)
            yield at, at, " " * item.start_mark.column + f"{new}\n"
    if lacks_braces:
        yield end, end, "}"


def _edited(
    text: str, cases: Any, entries: Sequence[str], is_dropped: Callable[[Any], bool]
) -> str:
    items, indent = cases.value, " " * cases.start_mark.column
    if cases.flow_style:
        ends = [cases.start_mark.index + 1, *(item.end_mark.index for item in items)]
        spans, end = list(pairwise(ends)), ends[-1]
        added = "".join(f",\n  {entry}" for entry in entries)
    else:
        dashes = (text.rindex("-", 0, item.start_mark.index) for item in items)
        starts = (text.rfind("\n", 0, dash) + 1 for dash in dashes)
        spans = [(start, _line_end(text, item)) for start, item in zip(starts, items, strict=True)]
        end, added = spans[-1][1], "".join(f"{indent}- {entry}\n" for entry in entries)
    kept, at = [], spans[0][0] if spans else end
    head = text[:at]
    for item, (start, stop) in zip(items, spans, strict=True):
        kept.append(text[at:start] if is_dropped(item) else text[at:stop])
        at = stop
    body = "".join(kept) + added
    return head + (re.sub(r"^\s*,", "", body) if cases.flow_style else body) + text[end:]
