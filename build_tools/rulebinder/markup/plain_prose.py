"""Most of a book is lines of words with a little emphasis, which need no general parser.

These short cuts decline all else. A property test holds them to what markdown-it's rules give.
"""

import re

from markdown_it.rules_block import StateBlock

from rulebinder.model.document import BOLD, ITALIC, Run

PLAIN_BLOCKS = "plain_blocks"
BREAK = "<br>"
_LINE_END = re.compile(rf"(\n[ \t]*|{BREAK})")
_WORD = r"[*_]{0,3}[^\W\d_]"
_BLOCK = re.compile(
    rf"(?:(?P<paragraph>{_WORD}.*+)\n\n"
    r"|(?P<hashes>#{1,6}) (?P<heading>\w[^\n#|{]*+)(?<!\s)\n"
    rf"|(?P<list>(?:- {_WORD}[^\n|]*+\n)++)(?=\n++[^\s-]))\n*+"
)
"""It finds a paragraph of one line, a heading, or a list whose items have one line each."""
_STYLES = {1: frozenset([ITALIC]), 2: frozenset([BOLD]), 3: frozenset([BOLD, ITALIC])}
_EMPHASIS = re.compile(r"([*_](?<![^ (].)[*_]{0,2}+)([^\W_][^*_]*+)(?<!\s)([*_]++)(?![^ ,.;:)])")
"""It finds an opener that starts a word, words with no such mark, and a closer that ends one."""
_OPENERS = {x: _STYLES[len(x)] for x in ("*", "_", "**", "__", "***", "___", "**_", "_**")}


def plain_blocks(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Take all the plain blocks that stand in a row, as one token that holds each with its row."""
    blocks, row = [], start
    while not state.level and (found := _BLOCK.match(state.src, state.bMarks[row])):
        blocks.append((row, found))
        row += found[0].count("\n")
    if blocks:
        state.push(PLAIN_BLOCKS, "", 0).meta = {"blocks": blocks}
        state.line = row
    return bool(blocks)


def lines_of(source: str, markup: re.Pattern[str]) -> list[tuple[list[Run], str]] | None:
    """Return each line's runs with the break that ends it, or None if any line is not plain."""
    parts = _LINE_END.split(source) if "\n" in source or "<" in source else [source]
    parts.append("")
    lines = []
    for at in range(0, len(parts), 2):
        line, ending = parts[at : at + 2]
        if ending.startswith("\n"):
            words = line.rstrip(" ")
            line, ending = words, line[len(words) :] + ending
        if (runs := stretches(line, markup)) is None:
            return None
        lines.append((runs, ending))
    return lines


def stretches(line: str, markup: re.Pattern[str]) -> list[Run] | None:
    """Return a line's words by style, or None if `markup` finds more than simple emphasis."""
    runs, done = [], 0
    while mark := markup.search(line, done):
        if not (found := _EMPHASIS.match(line, start := mark.start())):
            return None
        opener, words, closer = found.groups()
        if opener not in _OPENERS or closer != opener[::-1] or markup.search(words):
            return None
        if start > done:
            runs.append(Run(line[done:start]))
        runs.append(Run(words, _OPENERS[opener]))
        done = found.end()
    if done < len(line):
        runs.append(Run(line[done:]))
    return runs
