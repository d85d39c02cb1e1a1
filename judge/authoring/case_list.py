"""Changing the list of cases in a problem.yaml, and not a character besides."""

import re
from collections.abc import Callable, Collection, Sequence
from itertools import pairwise
from pathlib import Path
from typing import Any

import yaml

from judge.core.encoding import detect_encoding, read_text
from judge.core.files import write_atomically
from judge.core.problem import Case
from judge.spec.writing import Files, case_entry


def _value(mapping: Any, key: str) -> Any:
    return next((value for name, value in mapping.value if name.value == key), None)


def _line_end(text: str, node: Any) -> int:
    """Just past the last line of an item. A block's end mark lies past the comments below."""
    while isinstance(node, yaml.MappingNode) and not node.flow_style:
        node = node.value[-1][1]
    end: int = node.end_mark.index
    return end if text[end - 1] == "\n" else text.index("\n", end) + 1


def _edited(text: str, entries: Sequence[str], is_dropped: Callable[[Any], bool]) -> str:
    cases = _value(yaml.compose(text, yaml.BaseLoader), "cases")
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


def _files_of(folder: Path, item: Any) -> set[Path]:
    named = (_value(item, key) for key in ("input_file", "expected_file"))
    return {(folder / node.value).resolve() for node in named if node}


def update_cases(folder: Path, cases: Sequence[Case], dropping: Collection[str] = ()) -> None:
    """Add `cases` at the end, and remove those named in `dropping` with their files."""
    path, old_files, kept_files = folder / "problem.yaml", set[Path](), set[Path]()

    def is_dropped(item: Any) -> bool:
        dropped = bool((name := _value(item, "name")) and name.value in dropping)
        (old_files if dropped else kept_files).update(_files_of(folder, item))
        return dropped

    files: Files = {}
    # Named by content, a new file cannot change a case that its setter has renamed to keep it.
    stems = (f"{case.name}-{case.input.digest[:6]}{case.expected.digest[:6]}" for case in cases)
    entries = [case_entry(case, stem, files) for case, stem in zip(cases, stems, strict=True)]
    text = _edited(read_text(path).removesuffix("\n") + "\n", entries, is_dropped)
    if b"\r\n" in path.read_bytes():
        text = text.replace("\n", "\r\n")
    is_legacy = detect_encoding(path) != "utf-8-sig"
    for name, pieces in files.items():
        write_atomically(folder / name, pieces)
    # An editor that saved another encoding needs a BOM to notice UTF-8.
    write_atomically(path, [text.encode("utf-8-sig" if is_legacy else "utf-8")])
    for stale in old_files - kept_files - {(folder / name).resolve() for name in files}:
        stale.unlink(missing_ok=True)
