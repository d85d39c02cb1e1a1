"""A whole event in Chromium."""

import re
from datetime import UTC, datetime, timedelta

from playwright.sync_api import expect
from support import need
from support.browsing import PHONE, check, serve_folder
from support.serving import CASES, RIGHT, SAMPLE, WRONG

MARKUP_NAME = '<b>A&B</b>"'
MARKUP_OUTPUT = "</pre></script><i>x</i>"


def shows(page, text):
    expect(page.locator("main")).to_contain_text(text)


def press(page, name, *, confirm=False):
    page.get_by_role("button", name=name, exact=True).click()
    if confirm:
        page.get_by_role("button", name="Go ahead").click()


def paste(page, server, source, language="bash"):
    page.goto(f"{server.url}/problems/sum")
    page.fill("[name=source]", source)
    page.select_option("[name=language]", language)
    page.click("form.program button.main")


def standings(page):
    return page.locator(".standings tr:has(td)")


def test_a_whole_event(event, serve, visit):
    need("g++")
    event.write("event.yaml", "{title: Evening, start: manual, duration: 1h, warmup: [warm]}")
    event.problem(CASES, "warm", title="Warm")
    event.problem(CASES, title={"en": "Addition", "ja": "足し算"})
    server = serve(event)
    console = visit(server.organiser_url)
    board = visit(f"{server.url}/board", viewport=PHONE)
    phones = []
    for name, locale in (("memo", "en"), ("総当たり", "ja"), (MARKUP_NAME, "en")):
        page = visit(server.join_url, viewport=PHONE, locale=locale)
        if locale == "ja":
            check(page)
        page.fill("[name=name]", name)
        page.press("[name=name]", "Enter")
        phones.append(page)
    memo, brute, marked = phones
    expect(memo.locator(".cards a")).to_have_text(["Warm"])
    press(console, "Start", confirm=True)
    shows(memo, "Addition")
    shows(brute, "足し算")

    memo.fill("[name=text]", "Can <i>a</i> be negative?")
    press(memo, "Ask")
    console.locator("#questions textarea").fill("Never")
    press(console, "Answer only them")
    shows(memo, "Never")
    console.fill("form[action$=announce] textarea", f"Look: {MARKUP_OUTPUT}")
    press(console, "Announce")
    for page in (board, brute):
        shows(page, MARKUP_OUTPUT)
        assert "Never" not in page.content()

    memo.get_by_role("link", name="Addition").click()
    memo.fill("#note textarea", "Read both, then **add**.")
    press(memo, "Save the note")
    check(memo)
    chosen = {"name": "解答 1.sh", "mimeType": "text/plain", "buffer": RIGHT.encode()}
    memo.set_input_files("[name=files]", chosen)
    expect(memo.locator("[name=source]")).to_have_value(RIGHT)
    press(memo, "Submit")
    expect(memo.locator("#verdict")).to_contain_text("AC")
    paste(brute, server, f"echo '{MARKUP_OUTPUT}'")
    expect(brute.locator(".failure")).to_contain_text(MARKUP_OUTPUT)
    check(brute)
    paste(marked, server, "#error vector<int>", "cpp")
    expect(marked.locator("#latest")).to_contain_text("vector<int>")
    expect(standings(board).first).to_contain_text(re.compile("memo.*AC", re.DOTALL))
    for page in (board, console):
        shows(page, MARKUP_NAME)
    check(board)

    press(console, "End", confirm=True)
    shows(board, "Time is up")
    paste(brute, server, RIGHT)
    expect(standings(board).filter(has_text="総当たり")).to_contain_text("late")
    brute.goto(server.url)
    check(brute)
    console.get_by_role("link", name="Presentation").click()
    press(console, "Start the presentation round", confirm=True)
    brute.click("#presentation-link")
    brute.wait_for_url("**/presentation")
    brute.goto(f"{server.url}/results/ja/index.html")
    shows(brute, MARKUP_NAME)
    console.goto(f"{server.url}/results/problems/sum/slides.html")
    expect(console.locator("body")).to_contain_text("Read both, then add.")

    event.judge("publish", "site", "--quick", status=0)
    with serve_folder(event.root / "site") as url:
        site = visit(f"{url}/index.html")
        for name in ("memo", "総当たり", MARKUP_NAME):
            shows(site, name)
        site.wait_for_load_state()


def test_a_rejudge_reaches_an_open_board(event, serve, visit):
    start = (datetime.now(UTC) - timedelta(minutes=40)).isoformat()
    event.write("event.yaml", f"{{start: '{start}', duration: 2h, scoring: icpc}}")
    event.problem([SAMPLE, ("1 1", "2")])
    server = serve(event)
    organiser, board = server.organiser(), visit(f"{server.url}/board")
    tries = [("memo", "echo 3", 10), ("brute", RIGHT, 20), ("memo", RIGHT, 30), ("sieve", WRONG, 5)]
    for attempt in tries:
        organiser.hand_in(*attempt).raise_for_status()

    def expect_rows(*rows):
        patterns = [
            re.compile(r"^\s*" + r"\s*".join(map(re.escape, row.split())) + r"\s*$") for row in rows
        ]
        expect(standings(board)).to_have_text(patterns)

    expect_rows("1 brute 1 20 20 ★", "2 memo 1 50 30 +1", "3 sieve 0 0 1")
    event.problem([SAMPLE, ("2 1", "3")])
    organiser.do("rejudge", problem="sum")
    expect_rows("1 memo 1 10 10 ★", "2 brute 1 20 20", "3 sieve 0 0 1")
    check(board)
