"""What the build marks as rolls, and how it lays out stat blocks."""

import re
from html import unescape

import pytest

from rulebinder.model import Stat
from rulebinder.support.text import dice
from rulebinder.wiki.fragments import words_of
from rulebinder.wiki.rolls import with_rolls
from rulebinder.wiki.stat_blocks import unrepeated, with_abilities

NAMES = "STR DEX CON INT WIS CHA"
PAIRS = ["8 (−1)", "14 (+2)", "10 (+0)", "10 (+0)", "9 (-1)", "18 (+4)"]


def rolls(html):
    found = re.findall(r'data-roll="([^"]*)"(?: data-name="([^"]*)")?', html)
    return [f"{unescape(name)} {notation}".strip() for notation, name in found]


def table(*rows):
    cells = ("".join(f"<td>{cell}</td>" for cell in row) for row in rows)
    body = "".join(f"<tr>{row}</tr>\n" for row in cells)
    return f'<div class="table-scroll" tabindex="0"><table><tbody>{body}</tbody></table></div>'


@pytest.mark.parametrize(
    ("html", "wanted"),
    [
        ("<p><em>Melee Weapon Attack:</em> +4 to hit.</p>", ["Melee Weapon Attack 1d20+4"]),
        ('<p><strong>"Maw" &amp; tail.</strong> Attack Roll: +4</p>', ['"Maw" & tail 1d20+4']),
        (
            "<p>Saving Throws Dex +5, Con −1 Skills <a href='x'>Sleight of Hand</a> +6<br>\n"
            "Spit (Recharge 5–6). +2 to hit</p>",
            ["Dex save 1d20+5", "Con save 1d20-1", "Sleight of Hand 1d20+6", "1d6", "1d20+2"],
        ),
        ("<p>Skills: Fight +3, Lore +1</p>", []),
        ("<p>Deals <strong>2d6</strong> + 3.</p>", ["2d6+3"]),
        ("<p><a href='d6'><em>1d6</em></a> <s>1d8</s></p><pre><code>x\n1d4\n</code></pre>", []),
        (table(["1d6", "+2"], ["1d8", "-1"]), ["1d6", "1d8"]),
    ],
)
def test_rolls_are_marked_and_the_words_stay(html, wanted):
    marked = with_rolls(html)
    assert rolls(marked) == wanted
    assert words_of(marked) == words_of(html)


@pytest.mark.parametrize(
    "html",
    [
        table(NAMES.split(), PAIRS),
        f"<p>{NAMES}</p>\n<p>{' '.join(PAIRS)}</p>\n",
        f"<p>{' '.join(map(' '.join, zip(NAMES.split(), PAIRS, strict=True)))}</p>",
        table(
            ["", *NAMES.split()],
            ["Score", *(x.split()[0] for x in PAIRS)],
            ["Mod", *(x.split()[1].strip("()") for x in PAIRS)],
        ),
    ],
)
def test_abilities_of_any_shape_roll(html):
    shown = with_abilities(f"<p>Small fey</p>\n{html}<p>It bites</p>")
    assert rolls(shown)[::5] == ["STR 1d20-1", "CHA 1d20+4"]
    assert shown.startswith("<p>Small fey</p>") and shown.endswith("<p>It bites</p>")


@pytest.mark.parametrize(
    "html",
    [
        table(NAMES.split(), ["16 (+2)"] * 6),
        table(NAMES.split(), [*PAIRS[:5], "18 (+4) in its lair"]),
        table(NAMES.split(), [*PAIRS[:5], '<span class="secret">18 (+4)</span>']),
    ],
)
def test_another_games_abilities_and_those_with_more_to_say_stay_as_written(html):
    assert with_abilities(html) == html


def test_a_field_that_the_text_states_is_not_shown_twice():
    stats = [Stat("Cost", "15 GP"), Stat("Weight", "3 lb."), Stat("Range", "5")]
    html = "<ul><li><strong>Cost:</strong> 15 GP\n</li><li>Range 50\n</li></ul>"
    assert unrepeated(stats, html) == stats[1:]


def test_secret_words_in_a_roll_tables_header_stay_marked():
    secret = '<span class="secret" tabindex="0">wyrm</span>'
    html = with_rolls(table([f"d6 {secret}", "Sight"], ["1-3", "Fog"], ["4-6", "Eels"]))
    assert f'data-table="0">d6</span> {secret}' in html


@pytest.mark.parametrize("text", ["2d６", "２D６", "2d٦", "+４ to hit", "4dF", "4df", "d%"])
def test_a_page_rolls_whatever_the_grammar_reads(text):
    [roll] = dice.rolls_in(text)
    assert rolls(with_rolls(f"<p>Fog.</p>\n<p>{text}</p>")) == [roll.notation]
