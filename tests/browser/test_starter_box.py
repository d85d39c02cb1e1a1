"""Getting a starter from a problem's page."""

import re

import pytest
from playwright.sync_api import expect
from support import EventFolder
from support.browsing import joined
from support.serving import CASES, Server


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    event = EventFolder(tmp_path_factory.mktemp("starter") / "event")
    event.problem([*CASES, {"input": "1 1 </textarea>", "expected": "2", "sample": True}])
    with Server(event) as running:
        yield running


def bench(visit, server, name, **options):
    page = joined(visit, server.join_url, name, **options)
    page.goto(f"{server.url}/problems/sum")
    page.fill("[name=source]", "typed")
    return page, page.locator("[name=source]")


def test_it_sets_typed_code_aside_and_is_accepted(server, visit):
    page, box = bench(visit, server, "memo")
    button = page.get_by_role("button", name="Starter")
    page.select_option("[name=language]", "")
    expect(button).to_be_disabled()

    for language in ("ruby", "bash"):
        page.select_option("[name=language]", language)
        button.click()
        with page.expect_download() as download:
            page.get_by_role("button", name="Download").click()
        expect(box).to_have_value(download.value.path().read_text("utf-8"))
    assert download.value.suggested_filename == "main.sh"
    expect(page.locator(".shelf li code")).to_have_text(["typed"])

    box.focus()  # TODO is selected.
    page.keyboard.insert_text("$(read -r a b _ <<<$src; echo $((a + b)))")
    page.get_by_role("button", name="Submit").click()
    expect(page.locator("#verdict")).to_contain_text("AC")


def test_it_follows_the_language_until_it_is_touched(server, visit):
    page, box = bench(visit, server, "lookup")
    page.select_option("[name=language]", "ruby")
    page.get_by_role("button", name="Starter").click()
    expect(page.get_by_text("Earlier drafts").last).to_be_visible()
    page.select_option("[name=language]", "python")
    expect(box).to_have_value(re.compile(r"def solve\(src\):"))
    page.keyboard.insert_text("mine")
    page.select_option("[name=language]", "ruby")
    page.get_by_role("button", name="Submit").click()
    expect(page.locator("#language")).to_have_text("Ruby")
    expect(box).to_have_value(re.compile("return mine"))


def test_the_table_to_paste_suits_a_language_without_c_comments(server, visit):
    page, box = bench(visit, server, "pasted")
    table = page.locator("#test-table").input_value()
    assert "1 1 </textarea>" in table
    page.select_option("[name=language]", "python")
    box.fill(
        "def solve(src): return sum(map(int, src.split()[:2]))\n"
        f"def test(src, expected): print(solve(src), expected)\n{table}"
    )
    page.get_by_role("button", name="Submit").click()
    expect(page.locator("#verdict")).to_contain_text("AC")


def test_with_scripts_off_it_opens_beside_typed_code(server, visit):
    page, box = bench(visit, server, "greedy", java_script_enabled=False)
    page.select_option("#starter select", "pypy")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download").click()
    with page.context.expect_page() as tab:
        page.get_by_role("button", name="Open in a new code box").click()
    text = download.value.path().read_text("utf-8")
    assert "pypy3 main_pypy.py" in text
    expect(tab.value.locator("[name=source]")).to_have_value(text)
    expect(tab.value.locator("[name=language]")).to_have_value("pypy")
    expect(box).to_have_value("typed")
