"""The five books that the repository ships."""

import json
import re
from collections import Counter

from dev import ROOT

CONTENT = ROOT / "content"


def test_lint_finds_nothing_and_every_scene_passes(cli):
    result = cli("lint", CONTENT, "--strict")
    assert result.exit_code == 0, result.stdout


def test_each_book_is_whole_and_carries_its_credit(cli):
    world = json.loads(cli("export", CONTENT, "--to", "world", "--audience", "gm").stdout)
    fewest = {"2d": 21, "campaign": 28, "classic-d20": 312, "hollow-march": 180, "house-rules": 46}
    assert Counter(entry["book"] for entry in world["entries"]) >= Counter(fewest)
    assert all(book["credit"] for book in world["books"])
    assert not [x["id"] for x in world["entries"] if set(x["inferred"]) - {"kind"}]


def test_players_do_not_learn_the_plot(cli):
    plot = re.compile("cistern|tithe", re.IGNORECASE)
    assert plot.search(cli("export", CONTENT, "--to", "world", "--audience", "gm").stdout)
    assert not plot.search(cli("export", CONTENT, "--to", "world").stdout)
