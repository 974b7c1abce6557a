from pathlib import Path
from urllib.parse import urldefrag, urlsplit
from urllib.request import url2pathname

import pytest
from playwright.sync_api import expect

PHONE = {"width": 375, "height": 667}
CELLS = " | ".join(["Unreasonably"] * 12)
BOOK = f"""\
# Combat

## Shield Wall

Two allies lock shields until one of them falls [[Prone]].

| {CELLS} |
{"|---" * 12}|
| {CELLS} |

## Prone

You lie on the ground and must crawl.

# Travel

## Fording

Wade across a river, or be swept away.
"""


@pytest.fixture
def site(cli, write_book, tmp_path):
    out = tmp_path / "deep" / "wiki"
    assert cli("build", write_book({"rules.md": BOOK}), "--out", out).exit_code == 0
    return out


@pytest.fixture
def on_disk(site):
    return f"{site.as_uri()}/"


def search_and_follow_links(page):
    page.get_by_role("search").locator("input").fill("shield wall")
    page.get_by_role("search").evaluate("form => form.submit()")
    page.locator('#results[aria-busy="false"] a[data-entry]').first.click()
    expect(page.locator("h1")).to_have_text("Shield Wall")
    page.locator('.entry a[data-entry="book/prone"]').click()
    expect(page.locator("h1")).to_have_text("Prone")
    page.locator(".mentions").get_by_text("Shield Wall").click()
    expect(page.locator("h1")).to_have_text("Shield Wall")


def test_a_reader_searches_and_follows_links_from_disk(visit, on_disk):
    search_and_follow_links(visit(on_disk, offline=True))


@pytest.mark.usefixtures("site")
def test_the_site_works_under_a_sub_path(visit, served):
    search_and_follow_links(visit(f"{served}deep/wiki/", ""))


def test_every_page_is_reachable_and_no_link_is_dead(visit, site, on_disk):
    page = visit(on_disk)
    seen, waiting = set(), {f"{on_disk}index.html", f"{on_disk}search.html"}
    while waiting:
        url = waiting.pop()
        assert url.startswith(on_disk)
        assert Path(url2pathname(urlsplit(url).path)).is_file()
        seen.add(url)
        if not url.endswith(".html"):  # a download
            continue
        page.goto(url)
        links = page.locator("a[href]").evaluate_all("links => links.map(link => link.href)")
        waiting |= {urldefrag(link).url for link in links} - seen
    assert {url for url in seen if url.endswith(".html")} == {
        file.as_uri() for file in site.rglob("*.html")
    }


def test_on_a_phone_text_starts_high_and_wide_tables_scroll_by_themselves(visit, on_disk):
    page = visit(on_disk, "book/shield-wall.html", viewport=PHONE)
    assert page.locator(".entry").bounding_box()["y"] < 150
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]


def test_the_drawer_opens_by_keyboard(visit, on_disk):
    page = visit(on_disk, "book/prone.html", viewport=PHONE)
    travel = page.locator("#rb_sidebar").get_by_text("Travel")
    expect(travel).to_be_hidden()
    page.get_by_role("button", name="Contents").press("Enter")
    travel.click()
    expect(page.locator("h1")).to_have_text("Travel")


def test_the_drawer_opens_without_javascript(visit, on_disk):
    page = visit(on_disk, "book/prone.html", viewport=PHONE, java_script_enabled=False)
    page.locator(".menu").click()
    expect(page.locator("#rb_sidebar").get_by_text("Travel")).to_be_visible()


def test_the_scheme_follows_the_system_until_the_reader_chooses(visit, on_disk):
    page = visit(on_disk, color_scheme="dark")
    background = "getComputedStyle(document.body).backgroundColor"
    dark = page.evaluate(background)
    page.get_by_role("button", name="light and dark").click()
    light = page.evaluate(background)
    page.goto(f"{on_disk}book/prone.html")
    assert page.evaluate(background) == light != dark
