"""The presentation round in a room: the console, the projector, and the screens that follow it."""

import json
import re

from playwright.sync_api import expect
from support import wait_until
from support.browsing import PHONE, check
from support.proxy import MOMENTS
from support.serving import CASES, RIGHT, WRONG

LONG = RIGHT + "".join(f"# line {n}\n" for n in range(2, 150))
TOP_LINE = """() => {
  const top = document.querySelector(".slide .body").getBoundingClientRect().top;
  const lines = [...document.querySelectorAll(".line")];
  return lines.findIndex((line) => line.getBoundingClientRect().top > top - 8);
}"""


def test_a_round_from_start_to_stop(event, serve, visit, proxy_to):
    event.problem(CASES)
    server = serve(event)
    proxy, organiser = proxy_to(server), server.organiser()
    people = {name: server.contestant(name) for name in ("brute", "greedy", "memo", "sieve")}
    for name, source in (("memo", WRONG), ("memo", RIGHT), ("brute", LONG), ("greedy", RIGHT)):
        people[name].grade(people[name].submit_shell(source))
    phone = visit(f"{proxy.url}/presentation", viewport=PHONE)
    phone.context.add_cookies(
        [{"name": k, "value": v, "url": proxy.url} for k, v in people["memo"].cookies.items()]
    )
    phone.reload()
    expect(phone.locator("#round")).to_contain_text("has not begun")
    console = visit(proxy.through(server.organiser_url))
    console.goto(f"{proxy.url}/console/presentation")

    def log():
        rows = server.rows("SELECT what FROM action")
        return [json.loads(what)["coded"]["code"] for (what,) in rows]

    def across_a_cut(moment, button):
        retrying = console.locator(".toasts").get_by_text("No connection")
        expect(button).to_be_visible()
        proxy.cut(moment)
        button.click()
        expect(retrying).to_be_visible()
        proxy.mend()
        console.evaluate("dispatchEvent(new Event('online'))")
        expect(retrying).to_have_count(0)

    # Each action happens once, wherever the network is cut.
    for moment in MOMENTS:
        across_a_cut(moment, console.get_by_label("Move brute down"))
        console.click("#start-round button")
        expect(console.locator("dialog")).to_contain_text("still solving can read the references")
        across_a_cut(moment, console.locator("dialog [value=yes]"))
        across_a_cut(moment, console.locator("#stop-round button"))
    expect(console.locator(".who")).to_have_text(["greedy", "memo", "sieve", "brute"])
    across_a_cut("after", console.get_by_role("button", name="By name"))
    assert log() == ["moved-down", "presenting", "presented"] * 3 + ["ordered-by-name"]
    expect(phone.locator("#round")).to_contain_text("has stopped")

    organiser.do("present")
    with console.expect_popup() as opened:
        console.get_by_role("link", name="Open the projector's view").click()
    projector = opened.value

    def on(page, text):
        expect(page.locator(".slide :is(h1, h2)").first).to_contain_text(text)

    def role(page, name):
        expect(page.locator("html")).to_have_attribute("data-role", name)

    role(projector, "projecting")
    check(console)
    projector.keyboard.press("Space")
    on(phone, "brute")
    for _ in range(2):  # It goes through a long program before it goes on.
        projector.keyboard.press("PageDown")
    line = projector.evaluate(TOP_LINE)
    assert line > 10
    wait_until(lambda: abs(phone.evaluate(TOP_LINE) - line) <= 1)
    check(phone)

    # A viewer wanders off, and a second tab of the organiser's moves nobody.
    phone.click(".steps [rel=first]")
    console.goto(f"{proxy.url}/presentation?projector")
    on(console, "brute")
    console.keyboard.press("End")
    on(console, "memo")
    projector.keyboard.press("ArrowRight")
    expect(phone.locator("#round")).to_have_attribute("data-slide", re.compile("greedy"))
    on(phone, "sum")
    role(console, "away")
    phone.click("#follow")
    on(phone, "greedy")

    # A choice changes the slide that is on.
    projector.keyboard.press("End")
    on(phone, "memo AC")
    phone.click("#show-1 button")
    on(projector, "memo WA")
    on(phone, "memo WA")
    expect(phone.locator("#show-1")).to_contain_text("In your presentation")

    proxy.cut()
    projector.keyboard.press("ArrowLeft")
    expect(projector.locator(".offline")).to_be_visible()
    server.kill()
    server.start()
    proxy.mend()
    on(phone, "greedy")
    projector.reload()
    role(projector, "projecting")
    projector.keyboard.press("Home")
    on(phone, "sum")

    console.click("#take-over button")
    role(projector, "following")
    on(projector, "memo")
    organiser.do("present", stop="")
    expect(phone.locator(".slide")).to_have_count(0)

    plain = visit(server.organiser_url, java_script_enabled=False, viewport=PHONE)
    plain.goto(f"{server.url}/console/presentation")
    plain.get_by_label("Move memo to the top").click()
    plain.click("#start-round button")
    plain.get_by_role("button", name="Go ahead").click()
    expect(plain.locator(".who").first).to_have_text("memo")
    plain.goto(f"{server.url}/presentation?slide=sum/start")
    plain.click(".steps [rel=next]")
    plain.click(".steps [rel=next]")
    plain.click("#take-over button")
    on(phone, "brute")
