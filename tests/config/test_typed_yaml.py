"""Settings as people type and paste them."""

import pytest

from rulebinder.api import load

ENTRY = "# Parry\n\nBlock.\n"


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("```yaml\ntitle: Fen\n```\n", 1, "remove the ``` lines"),
        ("title:\xa0Fen\nlanguage: en\n", 1, "a no-break or wide space"),
        ("title: Fen\nlanguage:\xa0en\ncredit: Us\n", 2, "a no-break or wide space"),
        ("title:\xa0Fen\n", 1, "a no-break or wide space"),
        ("title: Fen\nbriefing:\n\tentries: 3\n", 3, "it is indented with a tab"),
        ("title:Fen\nlanguage: en\n", 1, "a colon needs a space"),
        ("title：沼泽\nlanguage: zh\n", 1, "a wide colon"),
    ],
)
def test_a_slip_is_named(cli, write_book, text, line, cause):
    result = cli("lint", write_book({"a.md": ENTRY, "book.yml": text}))
    assert result.exit_code == 2
    assert f"book.yml:{line}: broken YAML: {cause}" in result.stderr


@pytest.mark.parametrize("typed", ["DE", "de.", "ｄｅ"])
def test_a_language_however_it_is_typed(write_book, typed):
    [book] = load(write_book({"a.md": ENTRY, "book.yml": f"language: {typed}"})).world.books
    assert book.language == "de"


def test_a_choice_may_end_like_a_sentence(cli, write_book):
    files = {"a.md": ENTRY + ENTRY, "book.yml": "lint: {duplicate-entry: Off.}"}
    result = cli("lint", write_book(files))
    assert result.exit_code == 0 and "duplicate-entry" not in result.stdout
