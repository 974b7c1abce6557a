"""Each roll in an entry's HTML is marked with what to roll. The words stay the book's own."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from html import escape
from itertools import accumulate

import orjson

from rulebinder.markup import roll_tables
from rulebinder.support.text import dice
from rulebinder.wiki.fragments import CELL, ROW, TAG, words_of

MARK = '<span class="roll"'
LONGEST_NAME = 40
_SECRET = '<span class="secret"'
_CODE = re.compile(r"(<pre>.*?</pre>)", re.DOTALL)
_DIE_IN_CELL = re.compile(r"<tr><t[dh][^>]*>(?:<[^>]*>)*[^<]{0,12}[dD][\d%]")
_RANGE_CELL = re.compile(r"<td(?=[^>]*>\d+ ?[-–—] ?\d+</td>)")
_PARTING = ("</td", "</th", "</dt", "</dd", "</p", "</li")
_CLOSED = re.compile(r"<(/?)(?:a|s|summary)[ >]")
"""A tap on these already does something else, or their words no longer hold."""
_NAME = re.compile(r"<(dt|strong|em)\b[^>]*>(.*?)</\1>")
# In any language, an attack's bonus stands between its label and its reach.
_ATTACK = re.compile(
    rf"(?:(?:[Aa]ttack [Rr]oll|Weapon Attack|Spell Attack): |: (?={dice.BONUS}, \w+ \d))"
    rf"({dice.BONUS})(?!\w| to hit)"
)
_RECHARGE = re.compile(r"Recharge [2-6](?:[-–]6)?\b")
_TESTS = re.compile(
    r"(?:^|(?<=\t)|(?<=[\d.;)] ))(?:(?P<saves>Saving Throws|Saves)|Skills|(?=Initiative))"
    rf"(?P<list>(?:[:,;.\s]*+(?!Skills)[^\W\d][^\d:,;.+−–-]{{1,30}}:?\s*{dice.BONUS}(?!\w))+)"
)
_TEST = re.compile(rf"([^\W\d][^\d:,;.+−–-]*):?\s*({dice.BONUS})")

Named = tuple[dice.Roll, str]


def marked(words: str, notation: str, name: str = "", table: int | None = None) -> str:
    """`words` are HTML. `table` is the number of the roll table that they head."""
    named = f' data-name="{escape(name)}"' if name else ""
    heads = "" if table is None else f' data-table="{table}"'
    return f'{MARK} data-roll="{notation}"{named}{heads}>{words}</span>'


def with_rolls(html: str) -> str:
    # "Skills: Fight +3" takes other dice in other games, so a bonus needs a sign of the d20.
    is_d20 = 'data-roll="1d20' in html or " to hit" in html or "Attack Roll" in html
    if "<td" in html:
        html = _with_roll_tables(html) if _DIE_IN_CELL.search(html) else html
        html = _RANGE_CELL.sub('<td class="range"', html)
    parts = _CODE.split(html)
    parts[::2] = [_lines(part, is_d20) for part in parts[::2]]
    return "".join(parts)


def _lines(html: str, is_d20: bool) -> str:
    """Only the lines that could hold a roll are read."""
    parts, done, hint = list[str](), 0, dice.ROLL_HINT if is_d20 else dice.DIE_HINT
    while found := hint.search(html, done):
        start, end = html.rfind("\n", 0, found.start()) + 1, html.find("\n", found.end())
        end = len(html) if end < 0 else end
        parts += html[done:start], _line(html[start:end], is_d20)
        done = end
    return "".join([*parts, html[done:]])


def _line(html: str, is_d20: bool) -> str:
    parts = TAG.split(html)
    shown = parts.copy()
    shown[1::2] = ["\t" if tag.startswith(_PARTING) else "" for tag in parts[1::2]]
    text = "".join(shown).replace("\xa0", " ")
    rolls = [(roll, "") for roll in dice.rolls_in(text)]
    rolls += _tests(text) if is_d20 else ()
    if not rolls:
        return html
    starts = [0, *accumulate(map(len, shown))]
    closed = _closed(parts) if MARK in html or _CLOSED.search(html) else ()
    label, done = _label(html), len(text)
    for roll, name in sorted(rolls, reverse=True):
        at = bisect_right(starts, roll.start) - 1
        if roll.end <= done and at not in closed:
            # Where the style changes within a roll, its first words stand for all of it.
            start, end = roll.start - starts[at], roll.end - starts[at]
            words = parts[at]
            own = marked(words[start:end], roll.notation, name or label)
            parts[at], done = words[:start] + own + words[end:], roll.start
    return "".join(parts)


def _tests(text: str) -> Iterator[Named]:
    """Yield the rolls that a stat block gives without naming the die."""
    for match in _ATTACK.finditer(text) if ": " in text else ():
        yield dice.Roll(*match.span(1), dice.d20_with(match[1])), ""
    for match in _RECHARGE.finditer(text):
        yield dice.Roll(*match.span(), "1d6"), ""
    has_list = "Skills" in text or "Sav" in text or "Initiative" in text
    for listed in _TESTS.finditer(text) if has_list else ():
        for match in _TEST.finditer(text, *listed.span("list")):
            name = words_of(match[1]) + (" save" if listed["saves"] else "")
            yield dice.Roll(*match.span(2), dice.d20_with(match[2])), name


def _closed(parts: list[str]) -> set[int]:
    """Return the places of a line's texts that can take no roll."""
    closed, depth = set(), 0
    for at in range(1, len(parts), 2):
        if edge := _CLOSED.match(parts[at]):
            depth += -1 if edge[1] else 1
        if depth > 0 or parts[at].startswith(MARK):
            closed.add(at + 1)
    return closed


def _label(html: str) -> str:
    """Return the name that a line opens with, such as an attack's."""
    match = _NAME.search(html)
    if not match or words_of(html[: match.start()]):
        return ""
    name = words_of(match[2]).partition(" (")[0].rstrip(".:")
    return name if len(name) <= LONGEST_NAME else ""


def _rolling_header(html: str, notation: str, table: int) -> str:
    """Secret words keep their mark, by which print leaves them out."""
    public, *secret = html.partition(_SECRET)
    words = escape(words_of(public), quote=False)
    return f"{marked(words, notation, table=table)} {''.join(secret)}".rstrip() if words else html


def _with_roll_tables(html: str) -> str:
    cells = [list(CELL.finditer(html, *row.span())) for row in ROW.finditer(html)]
    tables = roll_tables.among([[words_of(x["html"]) for x in row] for row in cells])
    changed: dict[tuple[int, int], str] = {}
    for number, table in enumerate(tables):
        notation = dice.spell(dice.parse(table.formula))
        for row in table.rows:
            cell, header = (cells[at][place] for at, place in (row.place, row.header))
            covers = orjson.dumps([roll_tables.spans(sorted(row.numbers)), list(row.outcome)])
            data = f' data-table="{number}" data-row="{covers.decode()}"'
            changed[cell.end("attributes"), cell.end("attributes")] = data
            changed[header.span("html")] = _rolling_header(header["html"], notation, number)
    parts, done = [], 0
    for (start, end), new in sorted(changed.items()):
        parts += [html[done:start], new]
        done = end
    return "".join([*parts, html[done:]])
