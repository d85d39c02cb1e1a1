"""The standings, as each output states them: a list of rank, name and totals."""

import csv
import io
import json
from html.parser import HTMLParser

TOTALS = {"casual": ("solved",), "icpc": ("solved", "penalty"), "points": ("score",)}


class _Table(HTMLParser):
    def __init__(self, html, kind):
        super().__init__()
        self.rows, self._kind, self._is_inside, self._cell = [], kind, False, None
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        if tag == "table":
            self._is_inside = self._kind in dict(attributes).get("class", "").split()
        elif self._is_inside and tag == "tr":
            self.rows.append([])
        elif self._is_inside and tag in ("td", "th"):
            self.rows[-1].append(cell := [])
            self._cell = cell

    def handle_endtag(self, tag):
        if tag in ("td", "th"):
            self._cell = None
        elif tag == "table":
            self._is_inside = False

    def handle_data(self, data):
        if self._cell is not None:
            self._cell.append(data)


def table(html, kind):
    """The text of each cell of the table with this class, row by row."""
    return [[" ".join("".join(cell).split()) for cell in row] for row in _Table(html, kind).rows]


def _standing(rank, name, totals):
    return (int(rank), name, *(round(float(total), 2) for total in totals))


def from_page(html, kind, scoring):
    ranked = (row for row in table(html, kind) if row[0].isdigit())
    return [_standing(row[0], row[1], row[2 : 2 + len(TOTALS[scoring])]) for row in ranked]


def from_csv(data, scoring):
    return [
        _standing(row["rank"], row["name"].removeprefix("'"), map(row.get, TOTALS[scoring]))
        for row in csv.DictReader(io.StringIO(data.decode("utf-8-sig")))
    ]


def from_results(data, scoring):
    rows = json.loads(data)["standings"]
    return [_standing(row["rank"], row["name"], map(row.get, TOTALS[scoring])) for row in rows]


def from_api(get, scoring):
    """`get` answers a path under the contest's address with its JSON."""
    names = {team["id"]: team["name"] for team in get("teams")}
    keys = {"solved": "num_solved", "penalty": "total_time", "score": "score"}
    return [
        _standing(
            row["rank"], names[row["team_id"]], (row["score"][keys[t]] for t in TOTALS[scoring])
        )
        for row in get("scoreboard")["rows"]
    ]


def live_outputs(organiser, scoring):
    """What a running server says. The presentation round has to be on."""
    contest = organiser.get("/api/contests").json()[0]["id"]
    pages = {
        "board": ("/board", "standings"),
        "console": ("/console/standings", "standings"),
        "presentation": ("/results/index.html", "overview"),
    }
    found = {
        name: from_page(organiser.get(path).raise_for_status().text, kind, scoring)
        for name, (path, kind) in pages.items()
    }
    found["API"] = from_api(
        lambda path: organiser.get(f"/api/contests/{contest}/{path}").json(), scoring
    )
    return found


def written_outputs(root, scoring):
    """What `judge grade` and `judge publish site` wrote."""
    return {
        "report": from_page((root / "results/index.html").read_text("utf-8"), "overview", scoring),
        "results.json": from_results((root / "results/results.json").read_bytes(), scoring),
        "site": from_page((root / "site/index.html").read_text("utf-8"), "overview", scoring),
        "CSV": from_csv((root / "site/standings.csv").read_bytes(), scoring),
    }
