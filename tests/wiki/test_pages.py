import json
import re

PNG = b"\x89PNG\r\n\x1a\n"


def test_a_build_needs_no_settings_and_says_what_it_made(cli, book, site):
    result = cli("build", book)
    assert result.exit_code == 0
    assert result.stdout == ""
    assert re.search(
        r"Built the player edition: \d+ \w+.* Open site/index.html\nGuessed, in 3 entries",
        result.stderr,
    )
    entries = json.loads((site / "world.json").read_bytes())["entries"]
    assert [(site / entry["url"]).is_file() for entry in entries] == [True] * 3
    assert (site / "world.schema.json").is_file()


def test_only_what_pages_use_is_shipped(cli, book, site, snapshot):
    cli("build", book)
    assert [
        name for name in snapshot(site) if re.search(r"\.(map|pyc?|yml|xml|gz)$|lunr", name)
    ] == []


def test_an_entry_shows_its_place_mentions_and_source(cli, book, site):
    (book / "book.yml").write_text("title: Book\n")
    cli("build", book)
    page = (site / "book/prone.html").read_text(encoding="utf-8")
    assert re.search(r'class="trail".*>Book</a>.*>Combat</a>', page)
    assert re.search(r'class="mentions".*data-entry="book/shield-wall"', page)
    assert "Source: rules.md, lines 9–" in page
    assert 'rel="prev" href="../book/shield-wall.html"' in page
    assert 'rel="next"' not in page


def test_a_chapter_with_its_own_text_lists_its_entries_below_it(cli, book, site):
    cli("build", book)
    page = (site / "book/combat.html").read_text(encoding="utf-8")
    assert re.search(r"Fights are short.*In this section.*Shield Wall.*Prone", page, re.S)


def test_fields_are_a_header(cli, write_book, site):
    spell = "*Level 1 Evocation*\n\n**Casting Time:** Action\n\n**Range:** 90 feet\n\nIt burns."
    cli("build", write_book({"spells.md": f"# Spells\n\n## Ember\n\n{spell}\n"}))
    assert "<dt>Range</dt><dd>90 feet</dd>" in (site / "book/ember.html").read_text("utf-8")


def test_a_books_credit_is_on_its_own_pages(cli, book, write_book, site):
    other = write_book({"book.yml": "credit: Free to share", "a.md": "# Fog\n\nGrey.\n"}, "other")
    cli("build", book, other)
    assert b"Free to share" in (site / "other/fog.html").read_bytes()
    assert b"Free to share" not in (site / "book/prone.html").read_bytes()


def test_pictures_are_copied(cli, write_book, site):
    cli("build", write_book({"a.md": "# Map\n\nHere: ![Coast](<my map.png>)\n", "my map.png": PNG}))
    assert [file.read_bytes() for file in site.glob("assets/images/*")] == [PNG]


def test_user_text_stays_text(cli, write_book, site):
    evil = '<blink x="1">{{ 7*7 }}'
    name = evil.replace("<", r"\<").replace("*", r"\*")
    settings = "".join(f"{key}: '{evil}'\n" for key in ("title", "description", "credit"))
    text = f"# C {name}\n\n## A {name}\nAliases: {evil}\n\nSee [[B]].\n\n## B\n\nText.\n"
    assert cli("build", write_book({"book.yml": settings, "a.md": text})).exit_code == 0
    for page in site.rglob("*.html"):
        html = page.read_text(encoding="utf-8")
        assert "<blink" not in html
        assert re.search(r"<title>.*&lt;blink x=&\w+;1|<title>.*&lt;blink x=&#34;1", html)


def test_pages_stay_small_however_many_sections_there_are(cli, write_book, site):
    text = "".join(f"# Part {n}\n\n## Rule {n}\n\nSee [[Rule 0]].\n\n" for n in range(300))
    cli("build", write_book({"a.md": text}))
    assert (site / "book/rule-150.html").stat().st_size < 7000
    assert (site / "book/rule-0.html").read_bytes().count(b'data-entry="book/rule-') == 299


def test_strict_stops_at_a_fault_in_a_secret_entry(cli, book, site, write_book):
    write_book(
        {"more.md": "# Plot\nAudience: gm\nPriority: 9\nKeywords: treason\n\nThe duke lies.\n"}
    )
    result = cli("build", book, "--strict")
    assert result.exit_code == 1
    assert "more.md:" in result.stderr
    assert not site.exists()
    assert cli("build", book).exit_code == 0


def test_strict_still_builds_the_player_edition(cli, book, site):
    assert cli("build", book, "--strict").exit_code == 0
    assert not (site / "book/hidden-postern.html").exists()


def test_an_entrys_page_escapes_each_word_of_an_authors(cli, write_book, site):
    """Its template escapes only where it says so."""
    entries = "".join(f"# {x} R&D\nKind: tale\nAliases: {x} Q&A\n\nIt is told.\n\n" for x in "ABC")
    settings = "language: e&n\nkinds: {tale: {label: T&le}}"
    book = write_book({"r&d.md": entries, "book.yml": settings}, "own")
    assert cli("build", book).exit_code == 0
    page = (site / "own/b-r-d.html").read_text(encoding="utf-8")
    text = page[page.index('id="rb_text"') : page.index("</article>")]
    assert all(x in text for x in ("A R&amp;D", "Q&amp;A", "T&amp;le", "e&amp;n", "r&amp;d.md"))
    assert "&" not in text.replace("&amp;", "")
