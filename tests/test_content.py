"""The sample book is what a newcomer copies, so it has to be exemplary."""

import json

from dev import ROOT


def test_the_sample_book_has_no_findings(cli):
    result = cli("lint", ROOT / "content/lantern-reach", "--strict")
    assert result.exit_code == 0, result.stdout


def test_the_sample_book_shows_the_main_kinds(cli):
    world = json.loads(cli("export", ROOT / "content/lantern-reach", "--to", "world").stdout)
    kinds = {entry["title"]: entry["kind"] for entry in world["entries"]}
    shown = ("Risk Rolls", "Beacon Flare", "Sealkin", "Lamplighter", "Wickhaven")
    assert [kinds[title] for title in shown] == ["rule", "spell", "species", "class", "setting"]
    assert len(kinds) == 20
