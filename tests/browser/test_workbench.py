"""A problem's page, as a contestant uses it."""

import io
import re
import zipfile

import pytest
from playwright.sync_api import expect
from support import EventFolder
from support.browsing import PHONE, check, joined
from support.proxy import MOMENTS
from support.serving import CASES, RIGHT, WRONG, Server

LAPTOP = {"width": 1280, "height": 720}
STATEMENT = "Add them.\n\n" * 60
LONG = " ".join(["7"] * 3000)
FOLDER = {"main.sh": '. "${0%/*}/lib/add.sh"\n', "lib/add.sh": RIGHT}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    event = EventFolder(tmp_path_factory.mktemp("workbench") / "event")
    event.problem(CASES)
    event.problem([*CASES, {"input": LONG, "expected": "1", "sample": True}], "long")
    event.write("problems/long/statement.md", STATEMENT)
    with Server(event) as running:
        yield running


def bench(visit, url, name, slug="sum", **options):
    page = joined(visit, url, name, **{"viewport": LAPTOP, **options})
    page.goto(f"{url.partition('/join/')[0]}/problems/{slug}")
    page.select_option("[name=language]", "bash")
    return page, page.locator("[name=source]")


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def stored(server, name):
    """Each of their submissions, as its files."""
    found = {}
    for number, path, data in server.rows(
        "SELECT s.id, path, data FROM submission s JOIN file ON submission = s.id"
        f" JOIN contestant c ON c.id = contestant WHERE c.name = '{name}' ORDER BY s.id"
    ):
        found.setdefault(number, {})[path] = data.decode()
    return list(found.values())


def drop(page, path, x=900, y=300):
    """As from a file manager, so that a folder has real entries."""
    session = page.context.new_cdp_session(page)
    data = {"items": [], "files": [str(path)], "dragOperationsMask": 1}
    for kind in ("dragEnter", "dragOver", "drop"):
        session.send("Input.dispatchDragEvent", {"type": kind, "x": x, "y": y, "data": data})


def test_a_submission_survives_a_cut_at_any_moment(server, visit, proxy_to):
    proxy = proxy_to(server)
    page, box = bench(visit, proxy.through(server.join_url), "memo")
    toasts, rows = page.locator(".toasts"), page.locator(".history li")
    sources = [f"{WRONG}# before", f"{WRONG}# during", RIGHT]
    for count, (moment, source) in enumerate(zip(MOMENTS, sources, strict=True)):
        box.fill(source)
        proxy.cut(moment)
        page.get_by_role("button", name="Submit").dblclick()
        expect(toasts).to_contain_text("No connection")
        assert len(stored(server, "memo")) == count + (moment == "after")
        if not count:  # A run does not take the waiting submission's place.
            press(page, "Run the samples")
        proxy.mend()
        expect(rows).to_have_count(count + 1)
        expect(page.locator("[data-own-busy]")).to_have_count(0)
        expect(page.locator("#verdict")).to_contain_text("AC" if source == RIGHT else "WA")
        expect(box).to_have_value(source)
        if not count:
            expect(page.locator("#latest .failure")).to_contain_text("Expected")
            expect(page.locator("#latest .chips")).to_contain_text("hidden case 1")
            expect(page.locator("#runs")).to_contain_text("0 of 1 samples pass")
    expect(page.locator("#verdict")).to_be_in_viewport()
    expect(box).to_be_in_viewport(ratio=1)
    expect(page.locator("#language")).to_have_text("Bash")

    height = box.bounding_box()["height"]
    page.get_by_role("separator").drag_to(page.locator(".outcomes"))
    assert box.bounding_box()["height"] > height + 50

    # Each run is a new one, and none makes the same code a new submission.
    page.get_by_text("Try my own input").click()
    page.fill("[name=input]", "500 55")
    for number in (2, 3):
        press(page, "Run on this input")
        expect(page.locator("#runs")).to_contain_text(re.compile(f"Run {number}.*555", re.DOTALL))
    page.reload()
    press(page, "Submit")
    expect(toasts).to_contain_text("has already arrived")
    assert stored(server, "memo") == [{"main.sh": source} for source in sources]
    check(page)


def test_a_result_taller_than_a_phone_shows_its_verdict(server, visit):
    page, box = bench(visit, server.join_url, "constant", viewport=PHONE)
    page.select_option("[name=language]", "c")
    box.fill('#include <stdio.h>\nint main() { puts("ok"); }\n')
    press(page, "Submit")
    expect(page.locator("#latest .failure")).to_contain_text("Expected")
    # Later changes to the page reveal the result again.
    for _ in range(3):
        page.evaluate("document.dispatchEvent(new CustomEvent('live:update'))")
        bar, verdict = (page.locator(each).bounding_box() for each in (".bar", "#verdict"))
        assert bar["y"] + bar["height"] < verdict["y"] < PHONE["height"] / 2
    assert page.locator("#latest").bounding_box()["height"] > PHONE["height"]


def test_news_arrives_in_view_and_leaves_the_caret_alone(server, visit):
    page, box = bench(visit, server.join_url, "greedy", "long")
    organiser = server.organiser()
    page.fill("#ask textarea", "Negative?")
    press(page, "Ask")
    expect(page.locator("#ask textarea")).to_have_value("")
    for size in (LAPTOP, PHONE):
        page.set_viewport_size(size)
        box.fill("echo ")
        box.scroll_into_view_if_needed()
        box.press_sequentially("ac")
        page.keyboard.press("ArrowLeft")
        organiser.do("answer", message=1, text=f"Never, at {size['width']}")
        news = page.locator(".news li", has_text=f"at {size['width']}")
        expect(news).to_be_in_viewport(ratio=1)
        server.event.write("problems/long/statement.md", f"{STATEMENT}Fixed at {size['width']}.")
        organiser.do("rejudge", problem="long")
        expect(page.locator("#statement")).to_contain_text(f"Fixed at {size['width']}")
        page.keyboard.type("b")
        expect(box).to_have_value("echo abc")
        expect(box).to_be_in_viewport()
        if size is LAPTOP:
            page.locator("#samples").scroll_into_view_if_needed()
            expect(box).to_be_in_viewport(ratio=1)
    check(page)

    # A long sample is cut on the page, but not in its copy.
    for name, text in (("0.in", "1 2\n"), ("2.in", f"{LONG}\n")):
        press(page, f"Copy {name}")
        expect(page.locator(f"[data-sample$='{name}'][data-own-copied]")).to_be_visible()
        box.fill("")
        box.press("ControlOrMeta+v")
        expect(box).to_have_value(text)


def test_typing_and_drafts(server, visit):
    page, box = bench(visit, server.join_url, "sieve")
    box.focus()
    for keys, text in (
        ("a Enter Tab b Enter c", "a\n    b\n    c"),
        ("ControlOrMeta+a Tab", "    a\n        b\n        c"),
        ("Shift+Tab Shift+Tab", "a\nb\nc"),
        ("ControlOrMeta+z", "a\n    b\n    c"),
    ):
        for key in keys.split():
            page.keyboard.press(key)
        expect(box).to_have_value(text)
    box.dispatch_event("keydown", {"key": "Tab", "isComposing": True})
    page.keyboard.press("Escape")
    page.keyboard.press("Tab")
    expect(page.get_by_role("button", name="Submit")).to_be_focused()

    page.fill("#note textarea", "Sifts.")
    press(page, "Save the note")
    expect(page.locator(".toasts")).to_contain_text("saved")
    page.get_by_role("link", name="日本語").click()
    expect(box).to_have_value(text)
    expect(page.locator("#note textarea")).to_have_value("Sifts.")
    page.get_by_role("link", name="English").click()

    # A text file opens in the box, in the language that was picked. What it replaces is kept.
    chosen = {"name": "a.txt", "mimeType": "text/plain", "buffer": RIGHT.encode()}
    page.set_input_files("[name=files]", chosen)
    press(page, "Submit")
    expect(page.locator("#verdict")).to_contain_text("AC")
    assert stored(server, "sieve") == [{"main.sh": RIGHT}]
    box.fill("half an idea")
    page.locator(".history a").first.click()
    page.get_by_role("link", name="Open to edit").click()
    expect(box).to_have_value(RIGHT)
    page.reload()
    page.get_by_text("Earlier drafts (2)").click()
    page.locator(".shelf li", has_text="half an idea").get_by_role("button").click()
    expect(box).to_have_value("half an idea")
    page.locator("[data-edit]").click()
    expect(box).to_have_value(RIGHT)


def test_no_slip_loses_what_was_typed_or_sent(server, visit, proxy_to, tmp_path):
    proxy = proxy_to(server)
    page, box = bench(visit, proxy.through(server.join_url), "backtrack")
    box.fill("old")
    page.get_by_role("link", name="日本語").click()
    box.fill("new")
    page.go_back()
    page.wait_for_load_state()
    box.press_sequentially("!")
    assert box.input_value().replace("!", "") == "new"

    proxy.cut()
    for source in (RIGHT, WRONG):
        box.fill(source)
        press(page, "Submit")
    proxy.mend()
    expect(page.locator(".history li")).to_have_count(2)
    expect(page.locator("[data-own-busy]")).to_have_count(0)
    ((number,),) = server.rows("SELECT max(id) FROM submission")
    server.organiser().do("withdraw", submission=number)
    for said in (f"#{number + 1}", f"already arrived, as submission #{number + 1}"):
        press(page, "Submit")
        expect(page.locator(".toasts")).to_contain_text(said)
    assert stored(server, "backtrack") == [{"main.sh": each} for each in (RIGHT, WRONG, WRONG)]

    # Leaving too soon stops the tries, and the next page says so.
    proxy.cut()
    box.fill("echo left")
    press(page, "Submit")
    press(page, "Stop trying")
    proxy.mend()
    page.goto(f"{proxy.url}/?lang=en")
    expect(page.locator(".toasts")).to_contain_text("“Submit (sum)” may not have arrived")
    expect(page.locator(".news li:visible")).to_contain_text(f"submission #{number} has changed")
    page.click(".toasts a")
    box.fill(WRONG)

    page.get_by_text("Try my own input").click()
    expect(page.get_by_role("button", name="Run on this input")).to_be_in_viewport(ratio=1)
    place = page.locator("[name=input]").bounding_box()
    drop(page, EventFolder(tmp_path).write("1.in", "4 5"), place["x"] + 9, place["y"] + 9)
    expect(page.locator("[name=input]")).to_have_value("4 5")
    expect(box).to_have_value(WRONG)

    other = page.context.new_page()
    other.goto(page.url)
    proxy.cut()
    for note in ("Tries both.", "Tries one.", "Tries both."):
        page.fill("#note textarea", note)
        press(page, "Save the note")
    proxy.mend()
    expect(other.locator("#note textarea")).to_have_js_property("defaultValue", "Tries both.")
    expect(other.locator("#note textarea")).to_have_value("Tries both.")
    assert ("Tries both.",) in server.rows("SELECT text FROM note")

    page.set_input_files("[name=files]", {"name": "a.C", "mimeType": "text/plain", "buffer": b";"})
    expect(page.locator("[name=language]")).to_have_value("cpp")
    page.evaluate("() => { Storage.prototype.setItem = () => { throw new Error(); }; }")
    box.press("x")
    expect(page.locator(".toasts")).to_contain_text("cannot store what you type")


def test_dropped_files_are_judged_and_outlast_the_browser(server, visit, tmp_path):
    page, box = bench(visit, server.join_url, "bisect")
    home, what = EventFolder(tmp_path), page.locator("[data-part=what]")
    for path, text in (FOLDER | {".git/big": "x" * 2**21, ".DS_Store": "\0"}).items():
        home.write(f"解答/{path}", text)
    box.fill(WRONG)
    drop(page, tmp_path / "解答/.git/big")
    expect(page.locator(".toasts")).to_contain_text("too large")
    drop(page, tmp_path / "解答")
    expect(what).to_have_text("2 files")
    press(page, "Submit")
    expect(page.locator("#verdict")).to_contain_text("AC")

    # Typing after choosing files sends what was typed.
    box.press_sequentially("#")
    expect(what).to_have_text("the code box · Bash")
    press(page, "Submit")
    expect(page.locator("#verdict")).to_contain_text("WA")
    typed = box.input_value()

    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        for path, text in (FOLDER | {"main.sh": FOLDER["main.sh"] + "# zipped"}).items():
            archive.writestr(f"a/{path}", text)
    drop(page, home.write("a.zip", packed.getvalue()))
    expect(what).to_have_text("a.zip")
    page = visit(page.url, storage_state=page.context.storage_state(indexed_db=True))
    expect(page.locator("[data-part=what]")).to_have_text("a.zip")
    expect(page.locator("[name=source]")).to_have_value(typed)
    press(page, "Submit")
    expect(page.locator("#verdict")).to_contain_text("AC")

    page.locator("[data-edit]").last.click()
    page.locator(".files summary", has_text="add.sh").click()
    page.get_by_label("lib/add.sh").fill(WRONG)
    press(page, "Submit")
    expect(page.locator(".history li")).to_have_count(4)
    check(page)
    zipped = FOLDER | {"main.sh": FOLDER["main.sh"] + "# zipped"}
    edited = FOLDER | {"lib/add.sh": WRONG}
    assert stored(server, "bisect") == [FOLDER, {"main.sh": typed}, zipped, edited]


def test_with_scripts_off(server, visit, tmp_path):
    page, box = bench(visit, server.join_url, "brute", java_script_enabled=False)
    url = page.url
    box.fill(f"\n{RIGHT}")
    with page.context.expect_page() as opened:
        press(page, "Save the note")
    expect(opened.value.locator("#note")).to_contain_text("Saved.")
    press(page, "Run the samples")
    expect(page.locator("#runs")).to_contain_text("1 of 1 samples pass")
    page.go_back()
    press(page, "Submit")
    page.get_by_role("link", name="Open to edit").click()
    expect(box).to_have_value(f"\n{RIGHT}")
    expect(page.locator("[name=language]")).to_have_value("bash")

    for path, text in FOLDER.items():
        EventFolder(tmp_path).write(f"a/{path}", text)
    page.goto(url)
    page.set_input_files("[name=folder]", tmp_path / "a")
    press(page, "Submit")
    expect(page).to_have_url(re.compile("/submissions/"))
    page.goto(url)
    box.fill("half an idea")
    with page.context.expect_page() as opened:
        page.locator("[data-edit]").first.click()
    opened.value.get_by_role("textbox", name="lib/add.sh").fill(WRONG)
    press(opened.value, "Submit")
    expect(opened.value).to_have_url(re.compile("/submissions/"))
    expect(box).to_have_value("half an idea")
    edited = FOLDER | {"lib/add.sh": WRONG}
    assert stored(server, "brute") == [{"main.sh": f"\n{RIGHT}"}, FOLDER, edited]
