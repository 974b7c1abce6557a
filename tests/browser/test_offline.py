"""A served site installs, works with no connection, and picks up a new build."""

import shutil
from http.client import HTTPConnection

import pytest
from playwright.sync_api import expect

UNVERIFIED = """async () => {
  const name = (await caches.keys()).find(each => each.includes("unverified"));
  return (await (await caches.open(name)).keys()).map(({url}) => new URL(url).pathname);
}"""


@pytest.fixture
def site(cli, write_book, tmp_path):
    cli("build", write_book({"a.md": "# Prone\n\nYou crawl.\n\n# Fog\n\nYou see little.\n"}))
    return tmp_path / "site"


@pytest.fixture
def keep(browser, served):
    """`keep()` opens `site`, and returns the page once the browser has its copy."""

    def visit():
        page.goto(f"{served}site/")
        page.wait_for_function("navigator.serviceWorker.controller")
        return page

    with browser.new_context() as context:
        page = context.new_page()
        yield visit


def test_a_served_site_is_kept_and_then_updated(cli, write_book, browser, served, device_options):
    book = write_book({"a.md": "# Prone\n\nYou crawl.\n\n# Fog\n\nYou see little.\n"})
    cli("build", book, "--out", "my site")
    root = f"{served}my%20site/"
    with browser.new_context(**device_options) as context:
        page = context.new_page()
        page.goto(root)
        expect(page.get_by_text("Works offline.")).to_be_attached(timeout=15_000)
        page.wait_for_function("navigator.serviceWorker.controller")
        assert not context.new_cdp_session(page).send("Page.getAppManifest")["errors"]

        write_book({"a.md": "# Prone\n\nYou wriggle.\n\n# Fog\n\nYou see little.\n"})
        cli("build", book, "--out", "my site")
        page.goto(f"{root}book/prone.html")
        page.get_by_role("button", name="Reload").click()
        expect(page.locator(".entry")).to_have_text("You wriggle.")

        (book.parent / "my site").rename(book.parent / "gone")
        page.goto(f"{root}search.html?q=fog")
        page.locator("#results a[data-entry]").click()
        expect(page.locator(".entry")).to_have_text("You see little.")


def test_serve_removes_the_copy_of_an_earlier_site_at_its_address(site, keep, serve):
    page = keep()
    port, _ = serve(site.parent / "book", "--audience", "gm")
    connection = HTTPConnection("127.0.0.1", port, timeout=30)
    for name in ("service-worker.js", "book/prone.html"):
        connection.request("GET", f"/{name}")
        (site / name).write_bytes(connection.getresponse().read().split(b"</footer>")[0])
    connection.close()
    page.goto(f"{page.url}book/prone.html")
    expect(page.locator(".edition.gm")).to_be_visible(timeout=15_000)
    assert page.evaluate("caches.keys()") == []
    assert page.evaluate("navigator.serviceWorker.getRegistrations()") == []


def test_a_file_that_was_uploaded_late_is_fetched_again(site, keep):
    file = site / "book/prone.html"
    right = file.read_bytes()
    file.write_bytes(right.replace(b"You crawl", b"You slither"))
    page = keep()
    assert page.evaluate(UNVERIFIED) == ["/site/book/prone.html"]
    file.write_bytes(right)
    page.reload()
    for _ in range(150):
        if page.evaluate(UNVERIFIED):
            page.wait_for_timeout(100)
    shutil.rmtree(site)
    page.goto(f"{page.url}book/prone.html")
    expect(page.locator(".entry")).to_have_text("You crawl.")


def test_a_host_that_rewrites_pages_still_gives_a_copy(site, keep):
    for file in site.rglob("*.html"):
        file.write_bytes(file.read_bytes() + b"<!-- added by the host -->")
    page = keep()
    shutil.rmtree(site)
    page.goto(f"{page.url}book/fog.html")
    expect(page.locator(".entry")).to_have_text("You see little.")
