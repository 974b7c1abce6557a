"""Opening a built site in Chromium, as a reader would."""

import threading
from contextlib import ExitStack
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

DESKTOP = {"width": 1280, "height": 800}


@pytest.fixture
def visit(browser):
    """`visit(root, "page.html", **context_options)` returns a Playwright page.

    `root` is the site's address, ending in a slash. The test fails on a request outside it, a
    failed request, or a console error.
    """
    faults = []

    def guard(root, route):
        if route.request.url.startswith(root):
            route.continue_()
        else:
            faults.append(f"outside request: {route.request.url}")
            route.abort()

    def open_page(root, path="index.html", **options):
        context = contexts.enter_context(browser.new_context(**{"viewport": DESKTOP} | options))
        context.set_default_timeout(15_000)
        context.route("**/*", partial(guard, root))
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(f"script error: {error}"))
        page.on("console", lambda line: line.type == "error" and faults.append(line.text))
        page.on("response", lambda got: got.status >= 400 and faults.append(f"dead: {got.url}"))
        page.goto(root + path)
        return page

    with ExitStack() as contexts:
        yield open_page
    assert faults == []


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *arguments):
        pass


@pytest.fixture
def served(tmp_path):
    """The address at which `tmp_path` is served on loopback."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(QuietHandler, directory=tmp_path)) as server:
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()
