"""The limit on a briefing's length, and priority tags."""

import json

import pytest


def findings(cli, book):
    result = cli("lint", book, "--format", "json")
    return result.exit_code, [(x["rule"], x["path"], x["line"]) for x in json.loads(result.stdout)]


@pytest.mark.parametrize("letter", ["a", "é", "e\u0301", "🐉"])
@pytest.mark.parametrize("size", [799, 800, 801])
def test_length_counts_the_characters_that_are_sent(cli, write_book, letter, size):
    body = f"**Parry** [[Parry|it]]\n\n{letter * (size - 9)}"
    text = f"# Combat\n\n## Parry\nPriority: 3\nKeywords: parry\n\n{body}\n".replace("\n", "\r\n")
    too_long = [
        x for x in findings(cli, write_book({"a.md": text}))[1] if x[0] == "briefing-too-long"
    ]
    assert too_long == [("briefing-too-long", "book/a.md", 3)] * (size > 800)


def test_priorities(cli, write_book):
    text = (
        "# A\nKeywords: ghoul, ghouls\n\nA ghoul.\n\n# B\nPriority: high\n\nX.\n\n# Page only\n\n"
        + "x" * 900
    )
    assert findings(cli, write_book({"a.md": text})) == (
        1,
        [("missing-priority", "book/a.md", 1), ("invalid-priority", "book/a.md", 7)],
    )
