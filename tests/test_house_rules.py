"""Putting house rules in force for `brief` and `export`."""

import json

import pytest

AMENDS = "# {0} Rise\nPriority: 2\nKeywords: {0} rise\nAmends: Prone\n\nRise is {0}."


@pytest.fixture
def world(write_book):
    texts = {
        "base": "# Prone\nPriority: 4\nKeywords: prone\n\nYou crawl.",
        "free": AMENDS.format("Free"),
        "slow": AMENDS.format("Slow"),
    }
    files = {f"{name}/a.md": text for name, text in texts.items()}
    return write_book(files | {f"{name}/book.yml": "" for name in texts})


@pytest.mark.parametrize(
    ("options", "text"),
    [
        ((), "You crawl.\n\nRise is Slow."),
        (("--house-rules", "none"), "You crawl."),
        (("--house-rules", "free"), "House rule, overriding Prone: Rise is Free.\n\nYou crawl."),
    ],
)
def test_brief(cli, world, options, text):
    result = cli("brief", "Prone, slow rise?", "--source", world, "--format", "json", *options)
    assert json.loads(result.stdout)["text"] == text


def test_export(cli, world):
    result = cli("export", world, "--to", "world", "--book", "base", "--house-rules", "slow")
    base, amendment = json.loads(result.stdout)["entries"]
    assert (base["id"], amendment["id"]) == ("base/prone", "slow/slow-rise")
    assert (amendment["priority"], amendment["keywords"]) == (4, ["Slow rise", "prone"])
