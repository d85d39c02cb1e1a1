"""What every live page does when the network fails, or news arrives."""

import re
import time

from playwright.sync_api import expect
from support import wait_until
from support.browsing import check, joined
from support.proxy import MOMENTS
from support.serving import CASES


def test_a_question_survives_a_cut_at_any_moment(event, serve, visit, proxy_to):
    event.problem(CASES)
    server = serve(event)
    proxy = proxy_to(server)
    page = joined(visit, proxy.through(server.join_url), "memo")
    box, toasts = page.locator("#ask textarea"), page.locator(".toasts")

    def asked():
        return [text for (text,) in server.rows("SELECT question FROM message")]

    for count, moment in enumerate(MOMENTS):
        box.fill(moment)
        proxy.cut(moment)
        page.locator("#ask button").dblclick()
        expect(toasts).to_contain_text("No connection")
        expect(page).to_have_title(re.compile("Offline"))
        expect(box).to_have_value(moment)
        assert len(asked()) == count + (moment == "after")
        proxy.mend()
        expect(box).to_have_value("")
    assert asked() == list(MOMENTS)

    # The answer is lost, and so is the page.
    box.fill("reloaded")
    proxy.cut("after")
    page.click("#ask button")
    page.get_by_role("button", name="Stop trying").click()
    proxy.mend()
    page.reload()
    expect(toasts).to_contain_text("may not have arrived")
    expect(box).to_have_value("reloaded")
    check(page)
    page.click("#ask button")
    expect(box).to_have_value("")
    assert asked() == [*MOMENTS, "reloaded"]


def test_pages_recover_and_say_what_happened(event, serve, visit, proxy_to):
    event.write("event.yaml", "{start: manual, duration: 1h}")
    event.problem(CASES)
    server = serve(event)
    proxy, organiser = proxy_to(server), server.organiser()
    organiser.do("clock", action="start")
    page = joined(visit, proxy.through(server.join_url), "memo")
    unread = page.locator(".news li:visible")
    expect(page).to_have_title(re.compile(r"^0:59:\d\d · "))

    # The socket stays open, and nothing more comes through it.
    page.clock.install()
    page.reload()
    expect(page.locator("html")).to_have_attribute("data-connection", "online")
    organiser.do("announce", text="First")
    expect(unread).to_have_count(1)
    proxy.stall()
    organiser.do("announce", text="Second")
    # Each new try may get another stalled connection from the browser's pool.
    wait_until(lambda: page.clock.fast_forward(13_000) or time.sleep(0.3) or unread.count() == 2)
    expect(unread).to_have_text([re.compile("Second"), re.compile("First")])
    expect(page).to_have_title(re.compile(r"^\(2\) "))

    # What was dismissed stays so, until it is corrected.
    page.goto(proxy.url)
    unread.last.get_by_role("button").click()
    unread.get_by_role("button").click()
    page.reload()
    expect(unread).to_have_count(0)
    organiser.do("answer", message=1, text="First, corrected")
    expect(unread).to_have_text([re.compile("First, corrected")])
    event.write("problems/sum/statement.md", "Add them.")
    organiser.do("rejudge", problem="sum")
    expect(unread.last).to_contain_text("has corrected")

    # A browser gives a site only six connections.
    tabs = [page.context.new_page() for _ in range(6)]
    for tab in tabs:
        tab.goto(proxy.url)
    organiser.do("remove", contestant=1)
    for tab in (page, *tabs):
        expect(tab.locator(".connection")).to_contain_text("has removed you")
        if tab is not page:
            tab.close()
    organiser.do("remove", contestant=1, restore="")
    expect(page.locator(".online")).to_be_visible()
