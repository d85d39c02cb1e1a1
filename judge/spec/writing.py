"""A problem as the files of its folder: the reverse of loading it."""

import json
import re
from collections.abc import Iterable, Iterator
from typing import Any

from judge.core.blob import Blob
from judge.core.problem import Case, ExactChecker, Limits, Problem, ProgramChecker, TokensChecker
from judge.core.program import Source
from judge.core.text.units import KIB, MIB
from judge.spec.document import MAX_BYTES

INLINE_BYTES = 400
# What JSON leaves bare, but YAML forbids or takes for a line break.
_UNSAFE = re.compile("[\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]")

Files = dict[str, Iterable[bytes]]


def quoted(value: Any) -> str:
    """YAML on one line, with all text in quotes."""
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key}: {quoted(inner)}" for key, inner in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(quoted, value)) + "]"
    return _UNSAFE.sub(
        lambda found: f"\\u{ord(found[0]):04x}", json.dumps(value, ensure_ascii=False)
    )


def fits_a_file(blob: Blob) -> bool:
    """A file would lose a CR before a newline, a leading BOM, or a NUL."""
    return blob.path is not None or not re.search("\r\n|^\ufeff|\0", blob.text)


def case_entry(
    case: Case, stem: str, files: Files, inline_bytes: int = INLINE_BYTES, mark: str | None = None
) -> str:
    """A case as an item of `cases`. A long text goes to `files`, under `stem`."""
    entry: dict[str, Any] = {"name": case.name}
    for key, blob, suffix in (("input", case.input, "in"), ("expected", case.expected, "out")):
        if blob.size <= inline_bytes or not fits_a_file(blob):
            text = b"".join(blob.chunks()).decode()
            entry[key] = text.removesuffix("\n") if key == "input" and blob.lines == 1 else text
        else:
            entry[f"{key}_file"] = f"cases/{stem}.{suffix}"
            files[f"cases/{stem}.{suffix}"] = blob.chunks()
    entry |= {"group": case.group} if case.group else {}
    entry |= {"sample": True} if case.sample else {}
    return quoted(entry | ({"filled": mark} if mark else {}))


def source_files(source: Source, folder: str) -> Iterator[tuple[str, list[bytes]]]:
    for file in source.files:
        yield f"{folder}{source.name}" + (f"/{file.path}" if source.is_folder else ""), [file.data]


def _size(count: int) -> str:
    unit, name = next((u, n) for u, n in ((MIB, "MiB"), (KIB, "KiB"), (1, "B")) if count % u == 0)
    return f"{count // unit}{name}"


def _limits(limits: Limits) -> dict[str, str]:
    memory, output = _size(limits.memory_bytes), _size(limits.output_bytes)
    return {"time": f"{limits.time_s:g}s", "memory": memory, "output": output}


def problem_files(problem: Problem) -> Files:
    """Leaves out `growth`, `generate` and `coverage`, which only a setter writes."""
    files: Files = {image.path: [image.data] for image in problem.images}
    files |= {
        f"statement.{code}.md": [text.encode()]
        for code, text in vars(problem.statement).items()
        if text
    }

    def program(source: Source, folder: str) -> str:
        files.update(source_files(source, f"{folder}/"))
        return f"{folder}/{source.name}"

    title = {code: text for code, text in vars(problem.title).items() if text}
    spec: dict[str, Any] = {
        "format": 1,
        "title": title,
        "io": problem.judging.io,
        "limits": _limits(problem.judging.limits),
    }
    if isinstance(problem.judging.checker, ProgramChecker):
        spec["checker"] = {"program": program(problem.judging.checker.source, "checker")}
    elif not isinstance(problem.judging.checker, ExactChecker):
        kind = "tokens" if isinstance(problem.judging.checker, TokensChecker) else "unordered"
        options = vars(problem.judging.checker).items()
        spec["checker"] = {kind: {key: value for key, value in options if value is not None}}
    if problem.groups:
        spec["groups"] = {quoted(group.name): group.points for group in problem.groups}
    if problem.references:
        spec["references"] = [program(source, "reference") for source in problem.references]
    if interactor := problem.judging.interactor:
        spec["interactor"] = program(interactor, "interactor")
    for key in ("generator", "validator", "figure"):
        if source := getattr(problem, key):
            spec[key] = program(source, key)
    lines = [f"{key}: {quoted(value)}\n" for key, value in spec.items()]
    lines.append("cases:\n" if problem.cases else "cases: []\n")
    room = MAX_BYTES // 2  # Many short cases add up too, and the rest still need their entries.
    for position, case in enumerate(problem.cases):
        entry = case_entry(case, str(position), files, INLINE_BYTES if room > 0 else 0)
        lines.append(f"  - {entry}\n")
        room -= len(entry.encode())
    return {"problem.yaml": ["".join(lines).encode()], **files}
