import contextlib
import re

import pytest
from playwright.sync_api import expect
from support.browsing import watch
from support.proxy import Proxy

expect.set_options(timeout=60_000)
_EXPECTED = re.compile(r"Failed to load resource: (net::|.* status of (400|403|409|413|429))")


@pytest.fixture
def visit(browser):
    """Opens a page on a device of its own. No page may log an error, but for a cut or a refusal."""
    with contextlib.ExitStack() as stack:
        logs = []

        def open_page(url, **options):
            page = stack.enter_context(browser.new_context(**options)).new_page()
            logs.append(watch(page, re.match("http://[^/]+", url)[0]))
            page.goto(url)
            return page

        yield open_page
        assert [fault for log in logs for fault in log if not _EXPECTED.search(fault)] == []


@pytest.fixture
def proxy_to():
    with contextlib.ExitStack() as stack:
        yield lambda server: stack.enter_context(Proxy(server))
