import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rulebinder.markup import blocks, inline
from rulebinder.markup.blocks import parse_body


def parse(markdown):
    return parse_body(markdown, range(1, markdown.count("\n") + 2))


def html(markdown):
    body = parse(markdown)
    return body.html(body.marks)


@pytest.mark.parametrize(
    ("markdown", "text"),
    [
        ("One *two*\nthree.\n\n\n- a\n- b\n\n> c", "One two three.\na\nb\nc"),
        ("**AC** 17\n**HP** 9 <br>\nend", "AC 17\nHP 9\nend"),
        ("a very\n**bold** claim", "a very bold claim"),
        ("List\n• a\n&emsp;b", "List\n• a\nb"),
        ("Costs\n| a | b |\n|---|---|\n| 1 | 2 |", "Costs\na | b\n1 | 2"),
        ("<table>\n <tr>\n  <td> a </td>\n  <td>b<br>c</td>\n </tr>\n</table>\n\nd", "a | b c\nd"),
        ("> [!secret] Title\n> Hidden ||words||.", "Title\nHidden words."),
        ("Say <your name>, 1 < 2 &amp; 3", "Say <your name>, 1 < 2 & 3"),
        ("Fae\u0302run", "Faêrun"),
        ("    indented *prose*", "indented prose"),
        ("<script>alert(1)</script>\n\nSafe <style>p{}</style>words", "Safe words"),
    ],
)
def test_text(markdown, text):
    assert parse(markdown).text == text


@pytest.mark.parametrize(
    ("markdown", "names"),
    [
        ("Broken: it ends. Fast Hands (twice): more.", ["Broken", "Fast Hands"]),
        (
            "**Cleave.** x\n\n- _Darkvision._ y\n- **Bite (1/Day)**: z",
            ["Cleave", "Darkvision", "Bite"],
        ),
        ("It works like this: so.\n\n**Caption**\n\n**AC** 17", []),
        ("| a |\n|---|\n| Hit: 3 |\n\n`Code: x`", []),
    ],
)
def test_terms(markdown, names):
    assert [term.name for term in parse(markdown).terms] == names


def test_terms_have_source_lines_and_their_own_anchors():
    terms = parse("Hit: a\nx\n\nHit: b").terms
    assert terms == [("Hit", "hit", 1), ("Hit", "hit-2", 4)]
    assert html("Hit: a") == '<p><strong class="term" id="hit">Hit</strong>: a</p>'


def test_sub_headings_start_at_h2():
    expected = '<h2 id="a">A</h2>\n<h3 id="b">B</h3>\n<h2 id="c">C</h2>'
    assert html("#### A\n###### B\n### C") == expected


def test_secrets_are_folded():
    page = html("> [!secret]\n> A ||b||\n\n> [!note] T\n> c")
    assert page.startswith('<details class="secret"><summary>Secret</summary><p>A <span')
    assert '<span class="secret" tabindex="0">b</span>' in page
    assert "<aside>" in page
    assert "[!" not in page


def test_empty_cells_are_no_secret():
    page = html("|a|b|c|d|e|\n|-|-|-|-|-|\n|1||3||5|")
    assert page.startswith('<div class="table-scroll" tabindex="0"><table>')
    assert "<td>1</td><td></td><td>3</td><td></td><td>5</td>" in page


@pytest.mark.parametrize(
    ("markdown", "page"),
    [
        ('</div><div id="x" style="position:fixed" onclick="y()">a', "<div>a</div>"),
        ("<b>a", "<p><b>a</b></p>"),
        ('<iframe src="https://example.com"></iframe><link href=x><form>a</form>', "a"),
        ("<td colspan=2 background=x>a", "a"),
    ],
)
def test_raw_html_is_rebuilt_and_balanced(markdown, page):
    assert html(markdown).strip() == page


ODDS = [
    *"ab1 .,(*_#>-|",
    "**",
    "__",
    "\n",
    "\n\n",
    "\n\n",
    " *a* ",
    "- ",
    "|a|b|\n|-|-|\n",
    "é",
    "\xa0",
]


@settings(max_examples=400)
@given(st.lists(st.sampled_from(ODDS), max_size=14).map("".join))
def test_the_short_cuts_agree_with_the_parser(markdown):
    lines = range(1, markdown.count("\n") + 2)
    quick = parse_body(markdown, lines)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(blocks, "stretches", lambda whole: [(0, whole, False)])
        patch.setattr(inline, "_SIMPLE_STYLE", re.compile("(?!)"))
        assert quick == parse_body(markdown, lines)
