"""The short cuts for plain prose give what markdown-it's own rules give."""

import re
from unittest.mock import patch

from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it.rules_block import StateBlock
from markdown_it.rules_core import StateCore

from rulebinder.markup import from_markdown, plain_prose
from rulebinder.markup.from_markdown import parse_markdown
from rulebinder.markup.parser import TAG, block_state, parser
from rulebinder.model.document import BOLD, ITALIC, Run

PIECES = [
    *("*", "**", "***", "_", "__", "**_", "_**", "(", ")", ".", ":", ",", "“", "é", "7", "|", "`"),
    *(
        " ",
        " ",
        "  ",
        "\t",
        "\xa0",
        "\n",
        "  \n",
        "\n\n",
        "\n\n",
        "\n\n- ",
        "\n> ",
        "\n===",
        "\n    ",
    ),
    *(
        "Orc",
        "ale",
        "Orc ",
        " *ale* ",
        " **Hit:** ",
        "**_Bite._**",
        "_a b_",
        "<pre>",
        "<b>",
        "<br>",
        "<br>\n",
        " || ",
    ),
]


def no_dialect(_markdown):
    """Any plugin turns the rule for plain blocks off."""


@settings(max_examples=600, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=14).map("".join))
def test_short_cuts_agree_with_the_parser(text):
    quick = parse_markdown(text)
    with patch.object(plain_prose, "stretches", return_value=None):
        assert quick == parse_markdown(text, no_dialect)


WORDS = ["Orc", "*Orc* ale", "Orc\xa0", "a | b", "a #", "a {#b}", "`a\\|b`", "a <b hidden>b", ""]
FRAMES = [
    *("{}", "{}  ", "  {}", "# {}", "####### {}", "- {}", "- {}", "* {}", "  - {}", "> {}", "---"),
    *("| {} | b |", "|:-|-|", "<td>{}</td>", "<th> {}</th>", "  <td>{}</td>", "<tr>{}", "<table>"),
    *(
        "<tr hidden>",
        "<div hidden>",
        "<details>",
        "<ul>",
        "<pre>",
        "<nav>",
        '<a href="a">',
        "</tr>",
    ),
]
LINES = st.builds(str.format, st.sampled_from(FRAMES), st.sampled_from(WORDS))


@settings(max_examples=600, derandomize=True, deadline=None)
@given(st.lists(st.tuples(LINES, st.sampled_from(["\n", "\n\n"])).map("".join), max_size=10))
def test_headings_items_and_cells_agree_with_the_parser(lines):
    quick = parse_markdown("".join(lines))
    with patch.object(plain_prose, "stretches", return_value=None):
        assert quick == parse_markdown("".join(lines), no_dialect)


CELLS = ["<td>{}</td>", "<th>{}</th>", "<td> {} </td>", "<td>{}</th>", "<td hidden>{}</td>"]
AROUND_CELLS = [
    *("<table>", "</table>", "<tr>", "<tr hidden>", "</tr>", "<td>", "<div hidden>", "</div>"),
    *("<b>", "<span hidden>", "</span>", "<pre>", "<script>", "<!--", "-->", "`", "a", " ", "\n"),
]
CELL_WORDS = [*WORDS, "&amp;", "[[Orc]]", "a > b", "a\\", "*a", "a  b", "%% a"]
HTML = st.builds(str.format, st.sampled_from(CELLS), st.sampled_from(CELL_WORDS))


@settings(max_examples=600, derandomize=True, deadline=None)
@given(
    st.sampled_from(["", "<table><tr>"]),
    st.lists(HTML | st.sampled_from(AROUND_CELLS), max_size=10).map("".join),
)
def test_a_whole_cell_reads_as_its_tags_and_words_do(opening, html):
    quick = parse_markdown(opening + html)
    with patch.object(from_markdown, "_CELL_OR_TAG", TAG):
        assert quick == parse_markdown(opening + html)


@settings(max_examples=600, derandomize=True, deadline=None)
@given(st.text(" \t\n\r\f\xa0a-", max_size=20))
def test_lines_are_measured_as_markdown_it_measures_them(text):
    ours = block_state(StateCore(text, parser(), {}))
    assert vars(ours) == vars(StateBlock(text, parser(), {}, []))


def test_a_stat_blocks_trait_takes_the_short_cut():
    markup = re.compile("[*_]")
    assert plain_prose.stretches("**_Bite._** It bites.", markup) == [
        Run("Bite.", frozenset([BOLD, ITALIC])),
        Run(" It bites."),
    ]
    assert plain_prose.stretches("2 * 3", markup) is None
