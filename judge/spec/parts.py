"""The cases, programs and statement that a problem.yaml holds or names."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeVar
from urllib.parse import unquote

from judge.core.blob import Blob
from judge.core.encoding import read_text
from judge.core.errors import Diagnostic, InputError, mistake
from judge.core.problem import (
    Localized,
)
from judge.core.program import Language, Source, SourceFile
from judge.core.text.units import GIB, MIB, show_bytes
from judge.spec.document import Document, Place
from judge.spec.fields import nearest
from judge.spec.source import read_source
from judge.spec.statement import image_names, read_image

MAX_CASES = 20_000
MAX_CASE_BYTES = GIB
MAX_STATEMENT_BYTES = MIB
MAX_IMAGE_BYTES = 8 * MIB

T = TypeVar("T")


class Parts:
    """Reads what problem.yaml holds or names. A bad part is noted and left out."""

    def __init__(self, document: Document, folder: Path, languages: Sequence[Language]) -> None:
        self._document, self._folder, self._languages = document, folder, languages
        self._root = folder.resolve()

    def _at(self, place: Place, kind: type[T]) -> T | None:
        value: Any = self._document.data
        for step in place:
            try:
                value = value[step]
            except (LookupError, TypeError):
                return None
        return value if isinstance(value, kind) else None

    def _read(self, place: Place, name: str, reader: Callable[[Path], T]) -> T | None:
        path = self._folder / name
        try:
            if not path.resolve().is_relative_to(self._root):
                cause = f"`{name}` is outside the problem's folder"
                self._document.complain(place, cause, "move it inside, and use a relative path")
            elif not name or not path.exists():
                self._document.complain(place, f"there is no file `{name}`", self._find(name))
            else:
                return reader(path)
        except InputError as error:
            self._document.mistakes += error.diagnostics
        except (OSError, ValueError, RuntimeError) as error:
            cause = f"cannot read `{name:.200}`: {getattr(error, 'strerror', error)}"
            self._document.complain(place, cause, "check the path and its permissions")
        return None

    def _find(self, name: str) -> str:
        parent = Path(name.replace("\\", "/")).parent
        siblings = [str(parent / path.name) for path in (self._folder / parent).glob("*")]
        close = nearest(name.replace("\\", "/"), siblings[:1000])
        remedy = "create it, or correct the path, which starts at the problem's folder"
        return f"did you mean `{close}`?" if close else remedy

    def statement(self, locale: str | None = None) -> str:
        name = f"statement.{locale}.md" if locale else "statement.md"
        if not (self._folder / name).exists():
            return ""
        return self._read((), name, lambda p: read_text(_within(p, MAX_STATEMENT_BYTES))) or ""

    def images(self, statement: Localized) -> tuple[SourceFile, ...]:
        images = []
        for name in dict.fromkeys(image_names(statement.en) + image_names(statement.ja)):
            earlier = len(self._document.mistakes)
            if data := self._read((), name, lambda p: read_image(_within(p, MAX_IMAGE_BYTES))):
                images.append(SourceFile(name, data))
            self._document.mistakes[earlier:] = [
                self._in_statement(found, name) for found in self._document.mistakes[earlier:]
            ]
        return tuple(images)

    def _in_statement(self, found: Diagnostic, name: str) -> Diagnostic:
        """Move a mistake about an image to the line that shows it."""
        for path in sorted(self._folder.glob("statement*.md")):
            for number, line in enumerate(read_text(path).split("\n"), 1):
                if name in unquote(line):
                    return replace(found, file=str(path), line=number)
        return found

    def program(self, *place: str | int) -> Source | None:
        if (name := self._at(place, str)) is None:
            return None
        source = self._read(place, name, lambda path: read_source(path, self._languages))
        if source and (source.refusal or source.fault or (source.entry and not source.language)):
            cause = f"`{name}`: {source.refusal or source.fault or 'no language has this suffix'}"
            self._document.complain(place, cause, "see docs/submissions.md for what a program is")
        return source

    def references(self) -> tuple[Source, ...]:
        found: dict[str, Source] = {}
        for index in range(len(self._at(("references",), list) or [])):
            if source := self.program("references", index):
                if source.name in found:
                    cause = f"two references are named `{source.name}`"
                    self._document.complain(("references", index), cause, "rename or remove one")
                found[source.name] = source
        return tuple(found.values())

    def cases(self, may_be_empty: bool) -> list[tuple[str, Blob, Blob]]:
        entries = self._at(("cases",), list)
        if entries is not None and (len(entries) > MAX_CASES or not (entries or may_be_empty)):
            remedy = f"give a problem from 1 to {MAX_CASES:,} cases"
            self._document.complain(("cases",), f"there are {len(entries):,} cases", remedy)
            return []
        cases, taken = [], dict[str, int]()
        for index, entry in enumerate(entries or []):
            if not isinstance(entry, dict):
                continue
            place = ("cases", index)
            name = self._at((*place, "name"), str) or str(index)
            if name in taken:
                cause = f"the case on line {taken[name]} is also named `{name}`"
                self._document.complain(place, cause, "give each case its own `name`")
            taken[name] = self._document.lines[place]
            text, answer = self._text(place, entry, "input"), self._text(place, entry, "expected")
            if text and answer:
                cases.append((name, text, answer))
        return cases

    def _text(self, case: Place, entry: dict[str, Any], key: str) -> Blob | None:
        file_key, is_input = f"{key}_file", key == "input"
        blob = None
        if key in entry and file_key in entry:
            self._document.complain(case, f"the case has `{key}` and `{file_key}`", "keep one")
        elif isinstance(text := entry.get(key), str):
            blob = Blob.of_text(text, final_newline=is_input)
        elif isinstance(name := entry.get(file_key), str):
            blob = self._read(
                (*case, file_key),
                name,
                lambda path: Blob.of_file(_within(path, MAX_CASE_BYTES), final_newline=is_input),
            )
        elif not is_input and "interactor" in self._document.data:
            blob = Blob.of_text("")
        elif not any(nearest(other, ["input", "expected"]) == key for other in entry):
            self._document.complain(
                case, f"the case has no `{key}`", f"add `{key}` or `{file_key}`"
            )
        if blob and self._at(("io",), str) == "lines" and not _is_one_line(blob, is_input):
            cause = f"with `io: lines`, a case's `{key}` must be one line"
            self._document.complain((*case, key), cause, "split the case, or use `io: stdin`")
        return blob


def _is_one_line(blob: Blob, is_input: bool) -> bool:
    if is_input:
        return blob.lines == 1
    lines = blob.split_lines()
    next(lines)
    return not any(line.strip() for line in lines)


def _within(path: Path, limit: int) -> Path:
    if not path.is_file():
        raise mistake(path, "this is not a regular file", "name a text file")
    if (size := path.stat().st_size) > limit:
        cause = f"the file is {show_bytes(size)}; the limit is {show_bytes(limit)}"
        raise mistake(path, cause, "make it smaller")
    return path
