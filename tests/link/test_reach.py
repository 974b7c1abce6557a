"""Which names of which books link by themselves."""

import json

import pytest


@pytest.mark.parametrize(("settings", "targets"), [("", ["b/zorn-field"]), ("links_to: []", [])])
def test_a_book_chooses_the_books_that_it_links_to(cli, write_book, settings, targets):
    files = {"a/book.yml": settings, "a/a.md": "# Gate\n\nSee the Zorn Field.", "b/book.yml": ""}
    world = write_book(files | {"b/b.md": "# Zorn Field\n\nFlat."})
    gate = json.loads(cli("export", world, "--to", "world").stdout)["entries"][0]
    assert [link["target"] for link in gate["links"]] == targets


def test_a_keyword_links_only_if_it_is_a_name(cli, write_book):
    text = "# Wood\nKeywords: into the zorn, zornwood\n\nX.\n# Gate\ninto the zorn? Zornwood."
    gate = json.loads(cli("export", write_book({"a.md": text}), "--to", "world").stdout)["entries"][
        1
    ]
    assert [link["text"] for link in gate["links"]] == ["Zornwood"]
