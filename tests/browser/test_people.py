"""Inviting, joining and leaving in a real browser, over a network that fails."""

import re

from playwright.sync_api import expect
from support import EventFolder
from support.browsing import PHONE, check
from support.proxy import MOMENTS
from support.serving import CASES


def test_the_people_page_survives_a_cut_at_any_moment(event, serve, visit, proxy_to, tmp_path):
    event.write("event.yaml", "{join: invited, join_code: room}")
    event.problem(CASES)
    server = serve(event)
    proxy = proxy_to(server)
    page = visit(proxy.through(server.organiser_url), viewport=PHONE)
    page.goto(f"{proxy.url}/console/people")
    box, toasts = page.locator("#invite textarea"), page.locator(".toasts")
    go_ahead = page.get_by_role("button", name="Go ahead")

    def through_a_cut(button, moment, field=None):
        ((done,),) = server.rows("SELECT count(*) FROM action")
        typed = field and field.input_value()
        proxy.cut(moment)
        button.click()
        expect(toasts).to_contain_text("No connection")
        assert (field and field.input_value()) == typed
        assert server.rows("SELECT count(*) FROM action") == [(done + (moment == "after"),)]
        proxy.mend()
        expect(page.locator("form[data-own-busy]")).to_have_count(0)
        assert server.rows("SELECT count(*) FROM action") == [(done + 1,)]

    box.fill(f"memo\n{'x' * 33}")
    page.click("#invite button")
    expect(toasts).to_contain_text("Line 2")
    page.reload()
    expect(box).to_have_value(f"memo\n{'x' * 33}")
    for count, moment in enumerate(MOMENTS):
        box.fill(f"1. memo {moment}\n\n2. 総当たり {moment}")
        page.click("#invite button")
        expect(go_ahead).to_be_visible()
        through_a_cut(go_ahead, moment, box)
        expect(box).to_have_value("")
        row = page.locator(f"#person-{2 * count + 1}")
        row.locator("summary").click()
        row.get_by_label("Name").fill(f"greedy {moment}")
        through_a_cut(row.get_by_role("button", name="Rename"), moment, row.get_by_label("Name"))
        row.get_by_role("button", name="Remove").click()
        expect(page.locator("dialog")).to_contain_text("They leave the standings")
        through_a_cut(go_ahead, moment)
        expect(row.locator("summary")).to_have_text(f"greedy {moment} removed")
    assert server.rows("SELECT name, removed FROM contestant ORDER BY id") == [
        row for moment in MOMENTS for row in ((f"greedy {moment}", 1), (f"総当たり {moment}", 0))
    ]
    check(page)

    page.get_by_role("searchbox").fill("ＳＩＥＶＥ")
    expect(page.locator("#people .empty")).to_be_visible()
    server.organiser().do("invite", names="\n".join(f"sieve {'長' * 24} {n}" for n in range(6)))
    expect(page.locator(".people > li:visible")).to_have_count(6)

    page.get_by_role("link", name="Print everyone's slips").click()
    expect(page.locator(".slip")).to_have_count(9)
    check(page)
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 2

    link = page.locator(".slip code").first.inner_text().split()[-1]
    join_url = f"{proxy.url}/join/room"
    laptop = EventFolder(tmp_path / "laptop")
    assert "slip" in laptop.judge("join", join_url, "--name", "memo", status=2).stderr
    assert "in as 総当たり before" in laptop.judge("join", link, status=0).stdout
    page.goto(join_url)
    page.get_by_label("Your code").fill(link[-11:].upper())
    page.get_by_role("button", name="Sign in").click()
    expect(page.locator(".top")).to_contain_text("総当たり before")


def test_people_come_and_go_at_one_browser(event, serve, visit, proxy_to):
    event.problem(CASES)
    server = serve(event)
    proxy = proxy_to(server)
    join_url = proxy.through(server.join_url)
    page = visit(join_url)
    name, top = page.locator("[name=name]"), page.locator(".top")

    def kept():
        return page.evaluate("JSON.stringify(localStorage)")

    for moment in MOMENTS:
        page.goto(join_url)
        expect(name).to_have_value("")
        name.fill(f"{moment}❤\ufe0f")
        proxy.cut(moment)
        name.press("Enter")
        page.get_by_role("button", name="Stop trying").click()
        expect(page.locator("form[data-own-busy]")).to_have_count(0)
        proxy.mend()
        page.reload()
        if moment != "after":
            name.press("Enter")
        expect(top).to_contain_text(f"{moment}❤\ufe0f")
        page.fill("#ask textarea", "private")
        assert "private" in kept()
        page.get_by_role("link", name="Sign out").click()
        page.get_by_role("button", name="Sign out").click()
        expect(page.get_by_label("Your code")).to_be_visible()
        assert ("private" in kept(), moment in kept()) == (False, False)
    assert server.rows("SELECT name FROM contestant ORDER BY id") == [
        (f"{moment}❤\ufe0f",) for moment in MOMENTS
    ]
    page.evaluate("history.go(-2)")
    page.wait_for_url("**/board")

    first, second = (
        f"{proxy.url}/resume/{token}"
        for (token,) in server.rows("SELECT token FROM contestant ORDER BY id LIMIT 2")
    )
    page.goto(first)
    page.fill("#ask textarea", "private")
    vault = "import('/assets/vault.js').then(vault => vault.%s)"
    assert page.evaluate(vault % "keep('files', 'private')")
    (tab := page.context.new_page()).goto(second)
    check(tab)
    tab.get_by_role("button", name="Switch to during").click()
    for each in (page, tab):
        expect(each.locator(".top")).to_contain_text("during")
    assert "private" not in kept()
    tab.goto(first)
    tab.get_by_role("button", name="Switch to before").click()
    for each in (page, tab):
        expect(each.locator(".top")).to_contain_text("before")
    assert page.evaluate(vault % "fetchKept('files')") is None

    page.fill("#ask textarea", "private")
    server.organiser().do("remove", contestant=1)
    for path in ("/problems/sum", "/", "/board"):
        page.goto(proxy.url + path)
        expect(page.get_by_text("has removed you").first).to_be_visible()
    page.get_by_role("button", name="Sign out").click()
    expect(page.get_by_label("Your code")).to_be_visible()
    assert "private" not in kept()
