"""Reading the cases of a saved doukaku problem page."""

from dataclasses import dataclass, field
from html.parser import HTMLParser
from pathlib import Path

from judge.core.errors import mistake
from judge.formats.imported import Imported, Notes
from judge.formats.rows import Row, case_columns, check_parts, from_rows
from judge.formats.table import has_calls, table_rows


@dataclass
class _Cell:
    text: list[str] = field(default_factory=list)
    code: list[str] | None = None

    @property
    def value(self) -> str:
        """Spaces count inside <code>; outside, they are the page's layout."""
        return "".join(self.text).strip(" \t\n\xa0") if self.code is None else "".join(self.code)


@dataclass
class _Table:
    rows: list[tuple[int, list[_Cell]]] = field(default_factory=list)
    is_closed: bool = False


class _Page(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.title: list[str] = []
        self.blocks: list[tuple[int, list[str]]] = []
        self.tables: list[_Table] = []
        self._depth = dict.fromkeys(("table", "title", "textarea", "pre", "small", "code"), 0)
        self._cell: _Cell | None = None

    def handle_starttag(self, tag: str, attrs: object) -> None:
        line = self.getpos()[0]
        if tag in self._depth:
            self._depth[tag] += 1
        if tag in ("textarea", "pre"):
            self.blocks.append((line, []))
        if self._depth["table"] != 1:  # A table inside a cell is a figure.
            return
        if tag == "table":
            self.tables.append(_Table())
        elif tag == "tr":
            self.tables[-1].rows.append((line, []))
        elif tag in ("td", "th") and self.tables[-1].rows:
            self._cell = _Cell()
            self.tables[-1].rows[-1][1].append(self._cell)
        elif tag == "code" and self._cell and not self._depth["small"]:
            self._cell.code = self._cell.code or []
        elif tag == "br":
            self.handle_data("\n")

    def handle_endtag(self, tag: str) -> None:
        if self._depth["table"] == 1 and tag in ("td", "th", "tr", "table"):
            self._cell = None
            self.tables[-1].is_closed = tag == "table"
        if self._depth.get(tag):
            self._depth[tag] -= 1

    def handle_data(self, data: str) -> None:
        if self._depth["title"]:
            self.title.append(data)
        if self._depth["textarea"] or self._depth["pre"]:
            self.blocks[-1][1].append(data)
        if self._cell and self._depth["table"] == 1 and not self._depth["small"]:
            self._cell.text.append(data)
            if self._depth["code"]:
                self._cell.code = self._cell.code or []
                self._cell.code.append(data)


def read_page(path: Path, text: str, notes: Notes) -> Imported:
    check_parts(path, text.count("<"), "tags")
    # Inside a tag, each of these takes the parser some hundred bytes. Text has many more.
    gaps = sum(map(text.count, " \t\n\r\f/\"'"))
    check_parts(path, gaps // 4, "spaces, slashes and quotes")
    page = _Page()
    try:
        # `close` would search the rest again for each tag that never ends. A browser drops those.
        page.feed(text.replace("\r", "\n") + "\n</textarea>")
    except (AssertionError, ValueError):  # How the parser refuses `<![` and endless numbers.
        raise mistake(path, "this is not HTML", "save the page again", page.getpos()[0]) from None
    blocks = ((line, "".join(pieces)) for line, pieces in reversed(page.blocks))
    if block := next((one for one in blocks if has_calls(one[1])), None):
        # Padded, so that a message gives the page's line.
        rows = table_rows(path, "\n" * (block[0] - 1) + block[1], notes)
        if (table := _case_table(page)) and len(table[0].rows) - 1 != len(rows):
            shown = len(table[0].rows) - 1
            notes.append(f"the page's table has {shown} rows; its test(...) calls were read")
    elif table := _case_table(page):
        rows = _rows(path, *table)
    else:
        cause = "this page has no test(...) calls and no table headed 入力 and 期待"
        raise mistake(path, cause, "import the data.json that it links to")
    notes.append("not imported: the page's statement and figures; write them in statement.ja.md")
    return from_rows(path, rows, notes, " ".join("".join(page.title).split()))


def _case_table(page: _Page) -> tuple[_Table, int, int] | None:
    """The last table whose header names both columns, and their positions."""
    for table in (table for table in reversed(page.tables) if table.rows):
        if columns := case_columns([cell.value for cell in table.rows[0][1]]):
            return table, *columns
    return None


def _rows(path: Path, table: _Table, src: int, answer: int) -> list[Row]:
    rows = []
    for line, cells in table.rows[1:]:
        if len(cells) <= max(src, answer):
            raise mistake(path, "this row lacks a cell", "add it, or remove the row", line)
        label = cells[0].value if min(src, answer) else ""
        rows.append(Row(label, cells[src].value, cells[answer].value, line))
    if not table.is_closed:
        raise mistake(path, "the page ends inside its table", "save it again", table.rows[-1][0])
    return rows
