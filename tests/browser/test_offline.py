"""A served site installs, works with no connection, and picks up a new build."""

from playwright.sync_api import expect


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
