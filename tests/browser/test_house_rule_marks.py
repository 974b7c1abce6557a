"""What pages say about house rules that are off, or that overlap."""

from playwright.sync_api import expect


def test_an_entry_of_an_unticked_book_is_marked(open_page):
    page = open_page("table/quick-rise.html")
    mark = page.get_by_text("Not in force: Table Rules")
    expect(mark).to_be_hidden()
    page.get_by_label("Table Rules").uncheck()
    expect(mark).to_be_visible()
    page.get_by_role("button", name="Pin").click()
    page.goto(page.url.replace("table/quick-rise", "screen"))
    expect(mark).to_be_visible()
    page.get_by_label("Table Rules").check()
    expect(mark).to_be_hidden()


def test_two_books_that_amend_one_rule_are_explained(cli, write_book, visit, tmp_path):
    books = [write_book({"a.md": "# Prone\n\nYou crawl.\n"})]
    for name in ("north", "south"):
        books.append(write_book({"a.md": f"# Rise {name}\nAmends: Prone\n\nStand.\n"}, name=name))
    cli("build", *books)
    page = visit(f"{(tmp_path / 'site').as_uri()}/", "book/prone.html")
    note = page.get_by_text("none outranks another")
    expect(note).to_be_visible()
    page.get_by_label("North").uncheck()
    expect(note).to_be_hidden()
    expect(page.locator(".amendment:visible")).to_have_count(1)
