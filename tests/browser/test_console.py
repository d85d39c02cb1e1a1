"""The console in Chromium."""

import json
import re

from playwright.sync_api import expect
from support import wait_until
from support.browsing import PHONE, check
from support.proxy import MOMENTS
from support.serving import CASES, RIGHT, SAMPLE, WRONG


def logged(server):
    return [json.loads(what)["message"] for (what,) in server.rows("SELECT what FROM action")]


def button(page, name):
    return page.locator(f'button:text-is("{name}"):visible').first


def test_each_action_happens_once_whenever_the_connection_is_cut(event, serve, visit, proxy_to):
    event.write("event.yaml", "{start: manual, duration: 1h, freeze: 1h, scoring: icpc}")
    event.problem(CASES)
    server = serve(event)
    proxy, organiser = proxy_to(server), server.organiser()
    memo, _ = server.contestant("memo"), server.contestant("greedy")
    page = visit(proxy.through(server.organiser_url))
    page.clock.install()

    def do(moment, name, said, *, confirm=False, typed=None, logs=1, then=None):
        """Presses the button, and has the network fail at that moment of the real request."""
        before = logged(server)
        for selector, text in (typed or {}).items():
            page.fill(selector, text)
        if confirm:
            button(page, name).click()
            page.locator("dialog").wait_for()
        expect(last := button(page, "Go ahead" if confirm else name)).to_be_enabled()
        proxy.cut(moment)
        last.click()
        page.locator(".toasts .busy", has_text="No connection").wait_for()
        assert len(logged(server)) == len(before) + logs * (moment == "after")
        # A form may be gone, or brought up to date, if the stream got its news through.
        if moment != "after":
            assert {selector: page.input_value(selector) for selector in typed or {}} == (
                typed or {}
            )
        proxy.mend()
        page.clock.fast_forward(2500)
        expect(page.locator("form[data-own-busy], .toasts .busy")).to_have_count(0)
        assert logged(server)[len(before) :] == [said] * logs
        if then:
            page.wait_for_url(f"**{then}")
        if page.url.endswith("/console"):
            expect(page.locator("#latest-action")).to_contain_text(said)
        page.clock.fast_forward(6000)

    def open_page(path):
        page.goto(proxy.url + path)

    def unfold(text):
        page.locator("summary", has_text=text).first.evaluate("s => s.parentNode.open = true")

    def judged():
        wait_until(lambda: "In the queue: 0" in organiser.get("/console").text)

    for turn, moment in enumerate(MOMENTS):
        open_page("/console")
        if turn == 0:
            for each in MOMENTS:
                do(each, "Start", "Start the event.", confirm=True)
                if each != "after":
                    do(each, "Undo", "Undo “Start the event.”", confirm=True)
        do(moment, "Pause", "Pause the clock.")
        do(moment, "Resume", "Resume the clock.")
        do(moment, "Add", "Add 10 min.", confirm=True, typed={"[name=minutes]": "10"})
        set_left = "Set the time left to 7 min."
        do(moment, "Set the time left", set_left, confirm=True, typed={"[name=minutes]": "7"})

        do(moment, "Announce", f"Announce: {moment}", typed={"#announce textarea": moment})
        unfold(moment)
        typed = {f"#message-{2 * turn + 1} textarea": "Mended"}
        do(moment, "Correct it", "Correct a message to: Mended", typed=typed)
        do(moment, "Withdraw", "Withdraw a message: Mended")
        memo.send_form("/questions", text=f"Why {turn}?")
        typed = {f"#message-{2 * turn + 2} textarea": "Because"}
        do(moment, "Answer to everyone", "Answer: Because", typed=typed)

        unfold("Submit for someone")
        program = {"name": "a.sh", "mimeType": "text/plain", "buffer": WRONG.encode()}
        page.set_input_files("#hand-in [name=files]", program)
        taken = "Take in a file from memo for sum."
        number, typed = turn + 1, {"#hand-in [name=name]": "memo"}
        do(moment, "Take it in", taken, confirm=True, typed=typed, then=f"/submissions/{number}")
        judged()
        unfold("Overrule")
        page.select_option("[name=verdict]", "TLE")
        typed = {f"#overrule-{number} [name=reason]": "Slow"}
        do(moment, "Overrule", f"Overrule #{number} to TLE: Slow", typed=typed)
        unfold("Withdraw")
        typed = {f"#withdraw-{number} [name=reason]": "Twice"}
        do(moment, "Withdraw", f"Withdraw #{number}.", typed=typed)
        do(moment, "Bring it back", f"Bring #{number} back.")
        unfold("Reassign")
        page.select_option("[name=contestant]", label="greedy")
        do(moment, "Reassign", f"Reassign #{number} to greedy, for sum.", confirm=True)
        do(moment, "Preview a rejudge", "", logs=0, then="/console/trial")
        do(moment, "Apply", f"Rejudge #{number}.", then="/console")

        do(moment, "End", "End the event.", confirm=True)
        do(moment, "Reveal the next", "Reveal greedy on sum.")
        do(moment, "Reveal all", "Reveal every result.", confirm=True)
        do(moment, "Undo", "Undo “Reveal every result.”", confirm=True)
        organiser.do("clock", action="set", minutes=30)
    assert server.rows("SELECT count(*) FROM submission") == [(3,)]
    assert server.rows("SELECT count(*) FROM message") == [(6,)]


def test_the_console_updates_around_what_is_being_typed(event, serve, visit):
    event.write("event.yaml", "{start: manual, duration: 1h, scoring: points}")
    event.problem(CASES)
    server = serve(event)
    memo, organiser = server.contestant("memo"), server.organiser()
    organiser.do("clock", action="start")
    memo.send_form("/questions", text="First?")
    page = visit(server.organiser_url, viewport=PHONE, locale="ja", color_scheme="dark")
    page.fill("[name=minutes]", "12")
    page.fill("#message-1 textarea", "half")
    page.keyboard.press("ArrowLeft")

    memo.send_form("/questions", text="Second?")
    memo.grade(memo.submit_shell(RIGHT))
    expect(page.locator("#latest")).to_contain_text("AC")
    expect(page.locator("#waiting-questions")).to_have_text("未回答 2 件")
    expect(page).to_have_title(re.compile(r"^\(2\) "))
    page.keyboard.type("-")
    check(page)
    page.goto(f"{server.url}/console?lang=en")
    expect(page.locator("#message-1 textarea")).to_have_value("hal-f")

    # A double tap neither confirms unread nor acts twice.
    button(page, "Add").dblclick()
    expect(page.locator("dialog")).to_contain_text(re.compile(r"1:1\d:\d\d will be left"))
    check(page)
    button(page, "Go ahead").dblclick()
    expect(page.locator(".bar .clock")).to_contain_text("1:1")
    assert logged(server) == ["Start the event.", "Add 12 min."]

    event.problem([SAMPLE, ("1 1", "3")])
    button(page, "Reload and rejudge").click()
    expect(page.locator("#changed")).to_have_text("Results that would change: 1.")
    check(page)


def test_the_console_works_with_scripts_off(event, serve, visit):
    event.problem(CASES)
    server = serve(event)
    page = visit(server.organiser_url, java_script_enabled=False)
    page.fill("[name=minutes]", "20")
    button(page, "Set the time left").click()
    expect(page.locator("main")).to_contain_text("0:20:00 will be left")
    button(page, "Go ahead").click()
    expect(page.locator(".bar noscript")).to_be_visible()
    page.go_back()
    button(page, "Go ahead").click()
    page.wait_for_url("**/console")
    assert logged(server) == ["Set the time left to 20 min."]
