"""Settings as people type and paste them."""

from pathlib import Path

import pytest

from rulebinder.api import load
from rulebinder.support import yamlio
from rulebinder.support.errors import RulebinderError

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


@pytest.mark.parametrize("line", ["layout: entry", "aliases: [Riposte, Ward]"])
def test_front_matter_may_say_the_same_twice(write_book, line):
    [entry] = load(write_book({"a.md": f"---\n{line}\n{line}\n---\n{ENTRY}"})).world.entries
    assert (entry.title, entry.text) == ("Parry", "Block.")


def set_twice(first, second):
    return yamlio.parse(f"a: {first}\na: {second}\n", Path("a.yml"), aliases=True).mapping()


@pytest.mark.parametrize(
    "values",
    [
        ("x", "'x'"),
        ("[x, [y]]", "\n- x\n- [y]"),
        ("{b: [x], c: y}", "{c: y, b: [x]}"),
        ("&one [*one]", "&other [*other]"),
    ],
)
def test_a_key_may_be_repeated_with_an_equal_value(values):
    assert list(set_twice(*values)) == ["a"]


@pytest.mark.parametrize(
    "values",
    [
        ("x", "y"),
        ("x", "[x]"),
        ("x", "!ENV x"),
        ("[]", "{}"),
        ("[x, y]", "[y, x]"),
        ("[x]", "[x, y]"),
        ("{b: [x]}", "{b: [y]}"),
        ("{b: x}", "{c: x}"),
    ],
)
def test_a_key_may_not_be_repeated_with_another_value(values):
    with pytest.raises(RulebinderError, match="'a' is already set on line 1"):
        set_twice(*values)
