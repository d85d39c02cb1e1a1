"""Play a small event with a released `judge`, and keep its files and its answers.

Usage: python make_fixture.py VENV/bin/judge release-VERSION
"""

import base64
import json
import re
import secrets
import shutil
import signal
import subprocess
import sys
import tempfile
import time
import zipfile
from datetime import UTC, datetime
from pathlib import Path

from observing import Visitor, board_rows, database_copy, plain, set_scoring

# The event began 40 minutes ago, so that files can be handed in at earlier minutes.
ELAPSED_S, UNTIL_FREEZE_S = 40 * 60, 30
EVENT = """\
format: 1
title: {{en: Arithmetic night, ja: 算数の夜}}
start: {start}
duration: 1h
freeze: {freeze}s
scoring: points
penalty: 10m
warmup: [echo]
measuring: 0s
languages:
  abacus:
    name: Abacus
    suffixes: [.abacus]
    run: abacus-that-nobody-has {{source}}
    install: borrow one from the museum
"""

ECHO = "cat\n"
SUM = "read a b; echo $((a + b))\n"
PRODUCT = "read a b; echo $((a * b))\n"
LARGEST = "read a b; echo $((a > b ? a : b))\n"
DIVISOR = "read n; for ((d = 2; n % d; d++)); do :; done; echo $d\n"
SLOW_SUM = "read a b; while ((a == 1)); do :; done; echo $((a + b))\n"
CHECKER = """\
read n < "$1"; read d
[[ $d == boom ]] && { echo "the checker cannot read this" >&2; exit 1; }
((d > 1 && d < n && n % d == 0)) && exit 42
((d)) && echo "$d does not divide $n" > "$3/judgemessage.txt"
exit 43
"""
PROBLEMS = {
    "echo": (ECHO, "cases:\n  - {input: hello, expected: hello, sample: true}\n"),
    "sum": (
        SUM,
        """\
title: {en: A sum, ja: 足し算}
limits: {time: 500ms}
cases:
  - {name: example, input: 1 2, expected: 3, sample: true}
  - {input: 20 22, expected: 42}
  - {input: -5 3, expected: -2}
""",
    ),
    "product": (
        PRODUCT,
        """\
cases:
  - {input: 2 2, expected: 4, sample: true}
  - {input: 0 0, expected: 0}
  - {input: 6 7, expected: 13}
""",
    ),
    "divisor": (
        DIVISOR,
        """\
checker: {program: checker.sh}
cases:
  - {input: 6, expected: 2, sample: true}
  - {input: 10, expected: 2}
  - {input: 35, expected: 5}
""",
    ),
    "largest": (
        LARGEST,
        """\
groups: {small: 33.33, large: 66.67}
cases:
  - {input: 1 2, expected: 2, sample: true, group: small}
  - {input: 3 4, expected: 4, group: small}
  - {input: 900 80, expected: 900, group: large}
""",
    ),
}
FILES = {
    "problems/divisor/checker.sh": CHECKER,
    "problems/sum/statement.en.md": "Print $a + b$.\n\n![A square](square.svg)\n",
    "problems/sum/statement.ja.md": "$a + b$ を出力してください。\n",
    "problems/sum/square.svg": '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 2">'
    '<rect width="1" height="1"/></svg>\n',
    "submissions/sum/lookup.sh": SUM,
    "submissions/sum/lookup.md": "Sent by mail.\n",
    "submissions/largest/brute.sh": LARGEST,
}
COLLECTIONS = ("judgement-types", "languages", "problems", "teams")
COLLECTIONS += ("submissions", "judgements", "awards")
API = "/api/contests/event"
INTERFACE = """
import json, typer
from judge.cli.main import make_app
from judge.server.app import ROUTES
from judge.server.console import _ACTIONS
from observing import describe_commands
print(json.dumps({
    "commands": describe_commands(typer.main.get_command(make_app())),
    "routes": [{"path": route.path, "methods": sorted(route.methods)} for route in ROUTES],
    "console_actions": list(_ACTIONS),
}))
"""


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text.encode())


def run(judge, folder, *arguments):
    subprocess.run([judge, *arguments], cwd=folder, check=True, stdout=subprocess.DEVNULL)


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def encoded(files):
    return {path: base64.b64encode(text.encode()).decode() for path, text in files.items()}


class Served:
    def __init__(self, judge, root):
        self.judge, self.root = judge, root

    def __enter__(self):
        command = [self.judge, "serve", "--port", "0"]
        self.process = subprocess.Popen(command, cwd=self.root, stdout=subprocess.PIPE, text=True)
        for line in self.process.stdout:
            if found := re.match(r"(Join|Organiser): +(http://[^/]+)(\S+)", line):
                self.url = found[2]
                if found[1] == "Organiser":
                    break
                self.join_link = found[3]
        self.organiser_link = found[3]
        self.organiser = Visitor(self.url, self.organiser_link)
        return self

    def __exit__(self, *_):
        self.process.terminate()
        self.process.communicate()

    def rows(self, query):
        with database_copy(self.root / ".judge/event.db") as database:
            return database.execute(query).fetchall()

    def do(self, action, /, files=None, **fields):
        self.organiser.send_form(f"/console/{action}", files, **fields)
        self.settle()

    def settle(self):
        wait_until(lambda: "In the queue: 0" in self.organiser.get("/console").text)

    def join(self, name):
        token = secrets.token_urlsafe(24)
        Visitor(self.url).post(self.join_link, json={"name": name, "token": token})
        return self.person(name)

    def person(self, name):
        token = dict(self.rows("SELECT name, token FROM contestant"))[name]
        return Visitor(self.url, f"/resume/{token}")

    def submit(self, who, problem, files, **more):
        files = {"a.sh": files} if isinstance(files, str) else files
        body = {"problem": problem, "key": secrets.token_hex(8), "files": encoded(files), **more}
        number = who.post("/client/submissions", json=body).raise_for_status().json()["id"]
        self.settle()
        return number

    def hand_in(self, name, problem, source, minute):
        files = {"files": ("a.sh", source.encode())}
        self.do("hand-in", files, name=name, problem=problem, minute=minute, key=minute)


def set_up(root):
    start = int(time.time()) - ELAPSED_S
    when = datetime.fromtimestamp(start, UTC).isoformat(" ")
    write(root / "event.yaml", EVENT.format(start=when, freeze=3600 - ELAPSED_S - UNTIL_FREEZE_S))
    for slug, (reference, text) in PROBLEMS.items():
        write(root / f"problems/{slug}/problem.yaml", f"format: 1\nreferences: [right.sh]\n{text}")
        write(root / f"problems/{slug}/right.sh", reference)
    for name, text in FILES.items():
        write(root / name, text)


def play(server, home):
    """No two totals are close unless they are equal, so that rounding decides no rank."""
    judge, do, submit, stranger = server.judge, server.do, server.submit, Visitor(server.url)

    def is_frozen():
        return stranger.read(f"{API}/state")["frozen"]

    home.mkdir()
    run(judge, home, "join", server.url + server.join_link, "--name", "memo")
    memo = server.person("memo")
    brute, sieve, japanese, greedy, random, _ = map(
        server.join, ("brute", "sieve", "総当たり", "greedy", "random", "lazy")
    )
    do("announce", text="Welcome. ようこそ。")
    server.hand_in("sieve", "sum", "echo 0\n", 7)
    server.hand_in("sieve", "sum", SUM, 12)
    server.hand_in("bisect", "largest", "read a b; echo $a\n", 25)

    submit(memo, "echo", ECHO)
    submit(memo, "divisor", "echo boom\n")
    submit(memo, "divisor", DIVISOR)
    submit(memo, "product", PRODUCT)
    # Two thirds of three problems.
    submit(brute, "sum", "read a b; echo $((${a#-} + b))\n")
    submit(brute, "product", SUM)
    submit(brute, "divisor", "echo 2\n")
    crash = submit(japanese, "sum", "echo 'まだです' >&2; exit 3\n")
    submit(japanese, "sum", "if then\n")
    submit(japanese, "divisor", "echo 0\n")
    submit(japanese, "divisor", "echo 4\n")
    submit(japanese, "largest", "read a b; echo $b  # 後ろが大きい\n")
    submit(greedy, "sum", {"a.abacus": "slide the beads\n"})
    submit(greedy, "sum", {"a.abacus": "slide the beads\n"}, outputs=["3\n"])
    submit(greedy, "product", "true\n")
    submit(random, "sum", SUM)
    submit(sieve, "largest", {"main.sh": LARGEST, "notes/plan.txt": "Compare.\n"}, is_folder=True)

    # A submission that arrived, but whose sender never heard the verdict, keeps its key.
    write(home / "slow.sh", SLOW_SUM)
    write(home / "a.sh", SUM)
    command = [judge, "submit", "sum", "slow.sh", "--wait"]
    with subprocess.Popen(command, cwd=home, stdout=subprocess.PIPE, text=True) as sender:
        unconfirmed = int(re.search(r"#(\d+)", sender.stdout.readline())[1])
        sender.send_signal(signal.SIGINT)
    assert json.loads((home / ".judge/contestant.json").read_bytes())["unconfirmed"]

    memo.send_form("/questions", text="May the numbers be negative?")
    japanese.send_form("/questions", text="6 × 7 は 13 ですか。")
    sieve.send_form("/questions", text="Is there a break?")
    do("answer", message=2, text="Read the statement again.")
    do("answer", message=3, text="42 です。直します。", public="")
    do("clock", action="pause")
    path = server.root / "problems/product/problem.yaml"
    path.write_bytes(path.read_bytes().replace(b"expected: 13", b"expected: 42"))
    do("rejudge", problem="product")
    do("rejudge", submission=crash)
    submit(japanese, "echo", "echo hello; echo again\n")
    time.sleep(1)
    do("clock", action="start")
    do("announce", text="The product problem has been rejudged.")
    do("rename", contestant=5, name="two-pointers")
    do("remove", contestant=6)
    memo.send_form("/problems/divisor/note", text="Trial division is enough.")
    japanese.send_form("/problems/largest/note", text="全部試しました。")
    assert not is_frozen(), "this machine is too slow: raise UNTIL_FREEZE_S"

    wait_until(is_frozen)
    run(judge, home, "submit", "sum", "a.sh", "--wait")
    submit(sieve, "product", PRODUCT)
    submit(sieve, "divisor", DIVISOR)
    submit(japanese, "sum", SUM)
    do("clock", action="end")
    submit(greedy, "largest", LARGEST)
    do("reveal")
    do("reveal")
    return unconfirmed


def api_answers(visitor):
    paths = ["", *(f"/{name}" for name in (*COLLECTIONS, "state", "scoreboard"))]
    found = {API + path: visitor.read(API + path) for path in paths}
    for key in ("time", "contest_time"):  # The moment of asking.
        del found[f"{API}/scoreboard"][key]
    return found


def grader_messages(visitor, number):
    page = visitor.get(f"/submissions/{number}?lang=ja").raise_for_status().text
    result = page.partition('id="verdict"')[2].partition("<h2>")[0]
    whole = re.findall(r"<pre\b.*?</pre>", result.partition("<section")[0], re.S)
    return sorted(set(map(plain, whole + re.findall(r'<p class="said">.*?</p>', result, re.S))))


def answers(server):
    """What the event looks like as it was left, with the freeze partly lifted."""
    columns = ("id", "name", "token", "removed")
    rows = server.rows(f"SELECT {', '.join(columns)} FROM contestant")
    people = [dict(zip(columns, row, strict=True)) for row in rows]
    present = {who["id"]: server.person(who["name"]) for who in people if not who["removed"]}
    stranger, submissions = Visitor(server.url), []
    for number, author in server.rows("SELECT id, contestant FROM submission ORDER BY id"):
        found = {"id": number, "contestant": author}
        found["japanese_for_organiser"] = grader_messages(server.organiser, number)
        if author in present:
            found["japanese"] = grader_messages(present[author], number)
            found["answer"] = present[author].read(f"/client/submissions/{number}")
        submissions.append(found)
    return {
        "join_link": server.join_link,
        "organiser_link": server.organiser_link,
        "people": people,
        "submissions": submissions,
        "client_event": present[1].read("/client/event"),
        "frozen_board": board_rows(stranger.get("/board").text),
        "public_api": api_answers(stranger),
        "organiser_api": api_answers(server.organiser),
    }


def thawed_board(server, scoring):
    server.do("reveal", all="")
    return board_rows(server.organiser.get("/board").text, scoring)


def tour(server):
    """A request to every route, in an order in which each can succeed, and what it got."""
    token = server.rows("SELECT token FROM contestant WHERE id = 1")[0][0]
    links = {"stranger": None, "contestant": f"/resume/{token}", "organiser": server.organiser_link}
    links |= {"newcomer": None}
    requests = []

    def get(who, *paths, **more):
        for path in paths:
            requests.extend({"as": who, "method": m, "path": path, **more} for m in ("GET", "HEAD"))

    def post(who, path, **body):
        requests.append({"as": who, "method": "POST", "path": path, **body})

    def console(action, /, **form):
        post("organiser", f"/console/{action}", form=form)

    get("stranger", "/", "/board", "/live/board", "/assets/site.css", server.join_link)
    get("stranger", "/console", "/client/event", "/problems/sum", "/join/wrong", "/api/nothing")
    get("stranger", "/api", "/api/", "/api/contests", f"{API}/submissions/1/files")
    get("stranger", f"{API}/event-feed?since_token=1", f"{API}/submissions?team_id=3")
    for who in ("stranger", "organiser"):
        names = (*COLLECTIONS, "access", "state", "scoreboard", "event-feed")
        get(who, API, *(f"{API}/{name}" for name in names))
    members = ("AC", "bash", "sum", "1", "2", "2-1", "winner")
    get("organiser", *(f"{API}/{a}/{b}" for a, b in zip(COLLECTIONS, members, strict=True)))
    get("organiser", f"{API}/submissions/1/files", links["organiser"], "/", "/live/console")
    get("organiser", "/console", "/console/people", "/console/submissions", "/submissions/1")
    get("contestant", links["contestant"], "/", "/live/home", "/live/status", "/resume.svg")
    get("contestant", "/join.svg", "/problems/sum", "/problems/sum/data.json")
    get("contestant", "/problems/sum/tests.txt", "/submissions/4", "/live/submissions/4")
    get("contestant", "/client/event", "/client/submissions/4", "/client/submissions/1")
    get("contestant", "/media/", linked_from="/problems/sum")
    console("present")  # Refused, as the board is frozen.
    console("reveal")
    console("reveal", all="")
    console("present")
    get("contestant", "/results/index.html", "/results/ja/index.html")
    console("present", stop="")
    get("contestant", "/results/index.html")
    console("announce", text="Five more minutes.")
    console("answer", message="4", text="No.", public="")
    console("rename", contestant="7", name="eager")
    console("remove", contestant="7")
    console("remove", contestant="7", restore="")
    console("rejudge", submission="1")
    console("rejudge", problem="largest")
    console("clock", action="extend", minutes="5")
    console("clock", action="pause")
    console("clock", action="start")
    post("stranger", server.join_link, json={"name": "backtrack", "token": "b" * 32})
    post("stranger", server.join_link, json={"name": "memo", "token": "m" * 32})
    post("newcomer", server.join_link, form={"name": "anneal", "token": "a" * 32})
    post("contestant", "/questions", form={"text": "Which shell?"})
    post("contestant", "/problems/sum/note", form={"text": "One line."})
    post("contestant", "/problems/sum/submit", form={"key": "1"}, file=SUM)
    post("contestant", "/problems/sum/submit", form={"key": "2", "source": SUM, "language": "bash"})
    body = {"problem": "sum", "key": "3", "files": encoded({"a.sh": SUM})}
    post("contestant", "/client/submissions", json=body)
    post("contestant", "/client/submissions", json=body | {"is_folder": False, "outputs": ["3"]})
    post("contestant", "/client/submissions", json={})
    form = {"name": "brute", "problem": "sum", "minute": "3", "key": "4"}
    post("organiser", "/console/hand-in", form=form, file=SUM)
    console("clock", action="end")

    visitors = {who: Visitor(server.url, link) for who, link in links.items()}
    observed = [each | {"got": visitors[each["as"]].observe(each)} for each in requests]
    return {"links": links, "requests": observed}


def tidy(root):
    """Drop what is rebuilt anyway: caches, locks and pages."""
    keep = {".judge": ("event.db", "problems", "contestant.json"), "results": ("results.json",)}
    assert not (root / ".judge/event.db-wal").exists()
    for folder, names in keep.items():
        for path in list((root / folder).glob("*")):
            if path.name not in names:
                shutil.rmtree(path) if path.is_dir() else path.unlink()


def check_no_local_paths(folder, paths):
    contents = {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}
    with zipfile.ZipFile(folder / "event.zip") as archive:
        contents |= {name: archive.read(name) for name in archive.namelist()}
    for name, data in contents.items():
        assert not [path for path in paths if f"{path}/".encode() in data], name


def dump(value, depth):
    """JSON with one line for each thing `depth` levels down."""
    if not (depth and value and isinstance(value, dict | list)):
        return json.dumps(value, ensure_ascii=False)
    if isinstance(value, list):
        ends, lines = "[]", [dump(item, depth - 1) for item in value]
    else:
        ends, lines = "{}", [f"{dump(k, 0)}: {dump(v, depth - 1)}" for k, v in value.items()]
    return ends[0] + ("\n" + ",\n".join(lines)).replace("\n", "\n ") + "\n" + ends[1]


def main(judge, target):
    assert not target.exists(), "a fixture is never made again"
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        made = scratch / "made"
        event, home = made / "event", made / "contestant"

        def served_copy(scoring="points"):
            copy = shutil.copytree(event, Path(tempfile.mkdtemp(dir=scratch), "event"))
            set_scoring(copy, scoring)
            return Served(judge, copy)

        set_up(event)
        with Served(judge, event) as server:
            unconfirmed = play(server, home)
        run(judge, event, "grade", "--quick")
        standings = (event / "results/standings.csv").read_bytes().decode()
        tidy(event)
        run(judge, event, "archive", made / "event.zip")
        tidy(event)
        tidy(home)

        with served_copy() as server:
            found = answers(server) | {"unconfirmed": unconfirmed, "standings_csv": standings}
        found["thawed_boards"] = {}
        for scoring in ("points", "icpc", "casual"):
            with served_copy(scoring) as server:
                found["thawed_boards"][scoring] = thawed_board(server, scoring)
        with served_copy() as server:
            write(made / "requests.json", dump(tour(server), 2) + "\n")
        command = [judge.with_name("python"), "-B", "-c", INTERFACE]
        interface = json.loads(subprocess.check_output(command, cwd=Path(__file__).parent))
        write(made / "interface.json", dump(interface, 4) + "\n")
        write(made / "answers.json", dump(found, 3) + "\n")
        local = (tempfile.gettempdir(), Path.home(), judge.parent, Path.cwd(), "/usr")
        check_no_local_paths(made, local)
        shutil.copytree(made, target)


if __name__ == "__main__":
    main(Path(sys.argv[1]).absolute(), Path(sys.argv[2]))
