"""YAML as text, lists and maps, with the line of every part.

No scalar is converted: `051455`, `no` and `1:8` stay as typed. The tree is built from parser
events, because the C composer recurses without a limit.
"""

import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import yaml

from judge.core.encoding import read_text
from judge.core.errors import Diagnostic, InputError, mistake
from judge.core.text.units import MIB, show_bytes

MAX_BYTES = 16 * MIB
MAX_DEPTH = 20
MAX_VALUES = 500_000
_MAX_REPAIRS = 100
_FOLDING_WIDTH = 80
_LABELS = ("title", "name", "en", "ja")

Place = tuple[str | int, ...]

_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_LINE_BREAK = re.compile("[\n\r\x85\u2028\u2029]")
_BLOCK_ENTRY = re.compile(r"(\s*(?:- +)*[\w-]+: +)(\S.*)")
_TOO_DEEP = f"lists and maps are nested more than {MAX_DEPTH} deep"
_QUOTE_IT = "put the value in single quotes"


@dataclass
class Document:
    """A file's data, and the mistakes found in it so far."""

    path: Path
    data: Any = None
    lines: dict[Place, int] = field(default_factory=dict)
    mistakes: list[Diagnostic] = field(default_factory=list)

    def complain(self, place: Place, cause: str, remedy: str) -> None:
        while place and place not in self.lines:
            place = place[:-1]
        self.complain_at(self.lines.get(place, 1), cause, remedy)

    def complain_at(self, line: int, cause: str, remedy: str) -> None:
        self.mistakes.append(Diagnostic(str(self.path), line, cause, remedy))

    def raise_mistakes(self) -> None:
        if self.mistakes:
            own = str(self.path)
            ordered = sorted(self.mistakes, key=lambda m: (m.file != own, m.file, m.line or 0))
            raise InputError(*dict.fromkeys(ordered))


def read_document(path: Path, verbatim: frozenset[str] = frozenset()) -> Document:
    """Values of the `verbatim` keys are data, so YAML may not drop or fold any part of them."""
    if (size := path.stat().st_size) > MAX_BYTES:
        cause = f"the file is {show_bytes(size)}; the limit is {show_bytes(MAX_BYTES)}"
        raise mistake(path, cause, "move large cases to `input_file` and `expected_file`")
    return parse_document(path, read_text(path), verbatim)


def parse_document(path: Path, text: str, verbatim: frozenset[str] = frozenset()) -> Document:
    repaired = Document(path)
    while True:
        lines = _LINE_BREAK.split(text)
        document = Document(path, mistakes=list(repaired.mistakes))
        try:
            _Builder(document, lines, verbatim).build(text)
        except yaml.MarkedYAMLError as error:
            # Blanking the bad value lets the rest of the file be checked too.
            if len(repaired.mistakes) < _MAX_REPAIRS and _repair(repaired, lines, error):
                text = "\n".join(lines)
                continue
            line, cause, remedy = _explain(error, lines)
            if all(found.line != line for found in document.mistakes):
                document.complain_at(line, cause, remedy)
            document.raise_mistakes()
        except yaml.reader.ReaderError as error:
            character = chr(error.character)
            line = text.count("\n", 0, text.find(character)) + 1
            cause = f"YAML does not allow the control character U+{ord(character):04X}"
            document.complain_at(line, cause, "remove it, or move the case to a file")
            document.raise_mistakes()
        return document


def _rows(error: yaml.MarkedYAMLError, lines: list[str]) -> list[int]:
    marks = (error.problem_mark, error.context_mark)
    return [min(mark.line, len(lines) - 1) for mark in marks if mark]


def _repair(document: Document, lines: list[str], error: yaml.MarkedYAMLError) -> bool:
    for row in _rows(error, lines):
        entry = _BLOCK_ENTRY.fullmatch(lines[row])
        if entry and not _parses(f"key: {entry[2]}") and not _opens_more(entry[2]):
            value = entry[2].strip()
            cause = (
                "a bare `-` starts a list" if value == "-" else f"`{value:.60}` is not plain text"
            )
            quoted = value.replace("'", "''")
            document.complain_at(row + 1, f"{cause} in YAML", f"{_QUOTE_IT}: '{quoted:.60}'")
            lines[row] = f"{entry[1]}'{quoted}'"
            return True
    return False


def _opens_more(value: str) -> bool:
    """A bracket or an unclosed quote may rightly go on in the next line."""
    return value[0] in "[{" or (value[0] in "\"'" and value[0] not in value[1:])


def _parses(text: str) -> bool:
    try:
        return bool(list(yaml.parse(text, _LOADER)))
    except yaml.YAMLError:
        return False


def _explain(error: yaml.MarkedYAMLError, lines: list[str]) -> tuple[int, str, str]:
    rows = _rows(error, lines)
    unclosed = re.search("flow|quoted", error.context or "")
    row = rows[-1] if unclosed else rows[0]
    if "\t" in lines[row][: len(lines[row]) - len(lines[row].lstrip())]:
        return row + 1, "the line is indented with a tab", "indent with spaces"
    if "nesting" in (error.problem or ""):  # The parser's own limit can come before ours.
        return row + 1, _TOO_DEEP, _QUOTE_IT
    if re.search("[\u3000\xa0]", lines[row]):
        return row + 1, "the line has a full-width or no-break space", "use ordinary spaces"
    if lines[row].startswith("```"):
        return row + 1, "the line is a Markdown fence", "remove it"
    if unclosed and " #" in lines[row]:
        return row + 1, "the line is cut at ` #`, which starts a comment", _QUOTE_IT
    remedy = "close each quote and bracket" if unclosed else "check the indentation"
    return row + 1, f"not valid YAML: {error.problem}", f"{remedy}, and quote values with symbols"


@dataclass
class _Open:
    """A list or map that is still being read."""

    value: Any
    place: Place
    key: str | None = None


class _Builder:
    def __init__(self, document: Document, lines: list[str], verbatim: frozenset[str]) -> None:
        self._document, self._lines, self._verbatim = document, lines, verbatim
        self._open: list[_Open] = []

    def build(self, text: str) -> None:
        for count, event in enumerate(yaml.parse(text, _LOADER)):
            if isinstance(event, yaml.CollectionEndEvent):
                self._open.pop()
            elif isinstance(event, yaml.NodeEvent):
                self._add(event)
                if len(self._open) > MAX_DEPTH:
                    self._refuse(event, _TOO_DEEP, _QUOTE_IT)
                if count > MAX_VALUES:
                    self._refuse(event, f"more than {MAX_VALUES:,} values", "use fewer cases")

    def _complain(self, event: Any, cause: str, remedy: str) -> None:
        self._document.complain_at(event.start_mark.line + 1, cause, remedy)

    def _refuse(self, event: Any, cause: str, remedy: str) -> None:
        self._complain(event, cause, remedy)
        self._document.raise_mistakes()

    def _add(self, event: Any) -> None:
        value: Any = getattr(event, "value", "")
        if isinstance(event, yaml.CollectionStartEvent):
            value = {} if isinstance(event, yaml.MappingStartEvent) else []
        if event.anchor or getattr(event, "tag", None):
            cause = "a leading `&`, `*` or `!` makes an anchor, alias or tag; none is allowed"
            self._complain(event, cause, f"{_QUOTE_IT}, or write it out in full")
        place = self._attach(event, value)
        if isinstance(event, yaml.CollectionStartEvent):
            self._open.append(_Open(value, place))

    def _attach(self, event: Any, value: Any) -> Place:
        line, document = event.start_mark.line + 1, self._document
        if not self._open:
            if () in document.lines and value != "":
                self._refuse(event, "a second YAML document starts here", "remove the `---`")
            if () not in document.lines:
                document.data, document.lines[()] = value, line
            return ()
        parent = self._open[-1]
        if isinstance(parent.value, list):
            place = (*parent.place, len(parent.value))
            parent.value.append(value)
            document.lines[place] = line
        elif parent.key is None:
            if not isinstance(value, str):
                self._refuse(event, "a list or map is used as a key", _QUOTE_IT)
            parent.key, place = value, (*parent.place, value)
            if value in parent.value:
                cause = f"`{value}` is given twice; the first is on line {document.lines[place]}"
                self._complain(event, cause, "remove one of them")
            document.lines[place] = line
        else:
            place = (*parent.place, parent.key)
            if isinstance(event, yaml.ScalarEvent):
                self._check_whole(parent.key, document.lines[place] - 1, event)
            parent.value[parent.key], parent.key = value, None
        return place

    def _check_whole(self, key: str, key_row: int, event: Any) -> None:
        """Complain where YAML has dropped or joined part of what looks like the value."""
        is_data, end = key in self._verbatim, event.end_mark
        rest = "" if event.style else self._lines[min(end.line, len(self._lines) - 1)][end.column :]
        if is_data and event.style not in ("|", ">") and self._spills(key, key_row, event):
            cause = f"YAML would join the lines of this `{key}`, or drop those that start with `#`"
            self._document.complain_at(key_row + 1, cause, f"write `{key}: |` above its lines")
        elif re.match(r"[ \t]*#" if is_data else r" #\S", rest) and (is_data or key in _LABELS):
            cause = f"this `{key}` is cut at ` #`, which starts a comment"
            self._complain(event, cause, f"{_QUOTE_IT}; a comment may follow the quotes")

    def _spills(self, key: str, key_row: int, event: Any) -> bool:
        row, lines = event.start_mark.line, [*self._lines[key_row : event.end_mark.line + 2], ""]
        first, second = lines[row - key_row : row - key_row + 2]
        # Programs that write YAML fold a line only once it is long, or escape the break.
        if event.end_mark.line > row and len(first) < _FOLDING_WIDTH and second.strip():
            return not first.endswith("\\")
        column = lines[0].find(key)
        below = (line for line in lines[1:] if line.lstrip().startswith("#"))
        return (
            not event.style
            and any(line.index("#") > column for line in below)
            and lines[0].rstrip().endswith(":")
        )
