"""Previews, pins, catalogues, house rules and search filters, on a phone and on a desktop."""

import re

import pytest
from playwright.sync_api import expect


def test_a_preview_opens_in_place_and_closes_again(open_page, device):
    page = open_page("rules/topple.html")
    link, preview = page.locator(".entry a", has_text="Broken"), page.get_by_role("dialog")
    link.tap() if device == "phone" else link.hover()
    expect(preview).to_contain_text("Two allies lock shields")
    expect(preview.locator(".sought")).to_have_text("Broken")
    box, viewport = preview.bounding_box(), page.viewport_size
    assert box["x"] + box["width"] <= viewport["width"]
    assert box["y"] + box["height"] <= viewport["height"] + 1
    page.go_back() if device == "phone" else page.keyboard.press("Escape")
    expect(preview).to_be_hidden()
    expect(page.locator("h1")).to_have_text("Topple")


def test_a_preview_is_used_by_keyboard(open_page):
    page = open_page("rules/topple.html")
    page.get_by_role("button", name="Pin").focus()
    page.keyboard.press("Tab")
    expect(page.get_by_role("dialog")).to_contain_text("crawls")
    for key in ("ArrowDown", "Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("h1")).to_have_text("Prone")


def test_a_preview_opens_again_after_escape(open_page):
    page = open_page("rules/topple.html")
    page.get_by_role("button", name="Pin").focus()
    for _ in range(2):
        page.keyboard.press("Tab")
        expect(page.get_by_role("dialog")).to_be_visible()
        page.keyboard.press("ArrowDown")
        page.keyboard.press("Escape")
        page.wait_for_timeout(400)
        expect(page.get_by_role("dialog")).to_be_hidden()
        page.keyboard.press("Shift+Tab")


def test_a_preview_opens_at_the_term_that_a_link_names(cli, write_book, visit, tmp_path):
    held = "**Bound.** You cannot move.\n\n" + "Ropes chafe.\n\n" * 30 + "**Felled.** You crawl.\n"
    text = f"# Trip\n\nThe foe is [[Held Down|felled]].\n\n# Held Down\n\n{held}"
    cli("build", write_book({"a.md": text}))
    page = visit(f"{(tmp_path / 'site').as_uri()}/", "book/trip.html")
    page.locator(".entry a").hover()
    expect(page.locator(".preview .sought")).to_have_text("Felled")
    expect(page.locator(".preview .sought")).to_be_in_viewport()


def test_pins_survive_a_reload_and_make_a_screen(open_page):
    page = open_page("rules/prone.html")
    page.get_by_role("button", name="Pin").click()
    page.reload()
    expect(page.get_by_role("button", name="Unpin")).to_be_visible()
    page.goto(page.url.replace("rules/prone", "index"))
    page.locator("#rb_pins").get_by_role("link", name="My screen").click()
    expect(page.locator("#rb_screen")).to_contain_text("crawls")
    page.get_by_role("button", name="Unpin").click()
    expect(page.locator("#rb_screen")).to_contain_text("Nothing is pinned")


def test_a_catalogue_filters_sorts_and_keeps_its_state_in_the_address(open_page):
    page = open_page("kinds/spell.html")
    names = page.locator(".rows .name")
    page.locator("summary", has_text="Classes").click()
    page.get_by_label("Cleric 2").check()
    page.locator("summary", has_text="Classes").click()
    expect(names).to_have_text(["Bless", "Mend"])
    page.get_by_role("button", name="show them").click()
    for _ in range(2):
        page.get_by_role("button", name="Level").click()
    page.reload()
    expect(names).to_have_text(["Bless", "Mend", "Odd Charm"])
    expect(page).to_have_url(re.compile(r"classes=Cleric&classes=unknown&sort=-level$"))
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_a_catalogue_cuts_off_no_column(open_page):
    page = open_page("kinds/spell.html?sort=-ritual")
    page.set_viewport_size({"width": 320, "height": 667})
    expect(page.locator(".rows .sorted").first).to_be_in_viewport(ratio=1)
    rows = page.locator(".rows tbody tr")
    assert rows.evaluate_all("rows => rows.every(row => row.scrollWidth <= row.clientWidth)")


def test_a_long_catalogue_adds_rows_as_it_is_scrolled(open_page):
    page = open_page("kinds/item.html")
    expect(page.locator(".rows .name")).to_have_count(100)
    page.keyboard.press("End")
    expect(page.locator(".rows .name")).to_have_count(150)
    page.get_by_label("Filter by name").fill("trinket 14")
    expect(page.get_by_role("status").first).to_contain_text("11 of 150 items")


def test_house_rules_follow_the_readers_choice(open_page, device):
    page = open_page("rules/prone.html")
    expect(page.locator(".amendment")).to_contain_text("Standing up is free")
    page.get_by_label("Table Rules").uncheck()
    expect(page.locator(".amendment")).to_be_hidden()
    page.goto(page.url.replace("prone", "topple"))
    link = page.locator(".entry a", has_text="Prone")
    link.tap() if device == "phone" else link.hover()
    expect(page.get_by_role("dialog")).to_contain_text("crawls")
    expect(page.locator(".preview .amendment")).to_be_hidden()
    page.goto(page.url.replace("rules/topple.html", "print.html#cards=rules/prone"))
    expect(page.locator(".card")).to_contain_text("crawls")
    expect(page.locator(".card .amendment")).to_be_hidden()


@pytest.mark.parametrize(
    "query", ["1st level cleric concentration", "level:1 classes:cleric concentration:yes"]
)
def test_words_of_a_query_become_removable_filters(open_page, query):
    page = open_page(f"search.html?q={query}")
    hits = page.locator('#results[aria-busy="false"] .search-hit-title')
    expect(hits).to_have_text(["Bless"])
    page.get_by_role("button", name="Remove the filter Classes: Cleric").click()
    expect(hits).to_have_text(["Bless", "Fog"])


def test_with_no_hits_near_names_are_offered(open_page):
    page = open_page("search.html?q=topxxxxxx")
    page.get_by_role("button", name="topple").click()
    expect(page.locator("#results .search-hit-title").first).to_have_text("Topple")


def test_five_hits_fit_on_the_screen(open_page):
    page = open_page("index.html")
    page.get_by_role("searchbox").fill("trinket")
    expect(page.get_by_role("option").nth(4)).to_be_in_viewport(ratio=1)


def test_secrets_are_folded_until_opened(open_page):
    page = open_page("rules/old-well.html")
    expect(page.locator(".entry").get_by_text("A wyrm sleeps")).to_be_hidden()
    expect(page.locator("span.secret")).to_have_css("color", "rgba(0, 0, 0, 0)")
    page.locator("details.secret summary").click()
    page.locator("span.secret").click()
    expect(page.locator(".entry").get_by_text("A wyrm sleeps")).to_be_visible()
    expect(page.locator("span.secret")).not_to_have_css("color", "rgba(0, 0, 0, 0)")


def test_lists_and_links_work_without_javascript(open_page):
    page = open_page("kinds/spell.html", java_script_enabled=False)
    page.get_by_role("link", name="Bless").click()
    expect(page.locator(".entry")).to_contain_text("Allies add")
