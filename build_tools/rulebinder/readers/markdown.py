"""Finding the headings and blocks of a Markdown file.

Only the outline is read here. Each entry's text is parsed later, once, by markdown-it.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import chain, islice
from pathlib import Path

from rulebinder.document import Block, Line, Shape, link_labels
from rulebinder.errors import source_error

_ATX = re.compile(r" {0,3}(#{1,6})(?:[ \t\xa0]+(.*))?$")
_HEADING_END = re.compile(r"(?<=\s)(?:#+|\{[#:][^{}]*\})$")
_ANY_HEADING = re.compile(r"^ {0,3}#{1,6}[ \t\xa0]+\S", re.MULTILINE)
_OTHER_STRUCTURE = re.compile(r"^(?:```|~~~|<table)|\S *\n(?:===+|---+) *$", re.MULTILINE)
_FENCE = re.compile(r" {0,3}(`{3,}(?=[^`]*$)|~{3,})")
_UNDERLINE = re.compile(r" {0,3}(?:=+|-{2,})\s*$")
_DEFINITION = re.compile(r" {0,3}\[([^\[\]^][^\[\]]*)\]:\s*\S+(?:\s+[\"'(].*)?\s*$")
_SHAPE = re.compile(
    r"\s*(?:(?P<list>(?:[-*+•]|\d{1,3}[.)])\s)|(?P<table>\|)|(?P<quote>>)|(?P<html></?[a-zA-Z]))"
)
_SHAPES: dict[str | None, Shape] = {
    "list": "list",
    "table": "table",
    "quote": "quote",
    "html": "html",
}


def has_structure(text: str, named_markdown: bool) -> bool:
    """Whether to trust the markup. One stray `# ` does not make a text file Markdown."""
    headings = len(list(islice(_ANY_HEADING.finditer(text), 2)))
    if named_markdown:
        return bool(headings or _OTHER_STRUCTURE.search(text))
    return headings == 2 or bool(_ANY_HEADING.match(text.lstrip("\n")))


def shape_of(line: str) -> Shape:
    match = _SHAPE.match(line)
    return _SHAPES[match.lastgroup] if match else "paragraph"


def underlined_heading(above: Line, line: Line) -> Block | None:
    """Return the heading that `above` is, if `line` underlines it."""
    if not _UNDERLINE.match(line.text) or shape_of(above.text) != "paragraph":
        return None
    if "-" in line.text and above.text.rstrip().endswith((".", ",", ";")):
        return None  # a sentence above a divider
    return Block("heading", [above], 1 if "=" in line.text else 2)


def in_code(lines: Iterable[str]) -> Iterator[bool]:
    """Say of each line whether it belongs to a fenced block."""
    fence = ""
    for line in lines:
        if fence:
            yield True
            fence = "" if _closes(fence, line) else fence
        else:
            fence = opening[1] if (opening := _FENCE.match(line)) else ""
            yield bool(fence)


def _closes(fence: str, line: str) -> bool:
    return line.strip().startswith(fence) and not line.strip(" \t`~")


def scan(lines: Sequence[Line], file: Path) -> tuple[list[Block], dict[str, Line]]:
    """Return the blocks, and apart from them the link definitions, by label."""
    blocks: list[Block] = []
    definitions: dict[str, Line] = {}
    labels = cache(lambda: Counter(label for line in lines for label in link_labels(line.text)))
    run: list[Line] = []
    remaining = iter(lines)
    for line in chain(remaining, [Line(0, "")]):
        first = line.text.lstrip()[:1]
        block = _opened_by(line, run, remaining, file) if first in "#`~=-" else None
        if first == "[" and not run and (definition := _DEFINITION.match(line.text)):
            if labels()[label := definition[1].casefold()] > 1:
                definitions.setdefault(label, line)
            else:  # nothing links by it, so it is a line of text such as "[Errata]: none"
                run.append(line._replace(text="\\" + line.text.lstrip()))
        elif first and not block:
            run.append(line)
        else:
            blocks += [Block(shape_of(run[0].text), run)] if run else []
            blocks += [block] if block else []
            run = []
    return blocks, definitions


def _opened_by(line: Line, run: list[Line], remaining: Iterator[Line], file: Path) -> Block | None:
    """Return the heading or code block that `line` makes, taking its other lines as needed."""
    if not line.text:
        return None
    if atx := _ATX.match(line.text):
        title = _HEADING_END.sub("", (atx[2] or "").strip())
        return Block("heading", [Line(line.number, title.strip())], len(atx[1]))
    if fence := _FENCE.match(line.text):
        code = [line]
        for inner in remaining:
            code.append(inner)
            if _closes(fence[1], inner.text):
                return Block("code", code)
        raise source_error(
            file, line.number, f"a code block opens with {fence[1][:3]} and never closes"
        )
    if len(run) == 1 and (heading := underlined_heading(run[0], line)):
        run.clear()
        return heading
    if run and line.text.strip() == "---":
        return Block("paragraph", [line])  # kept apart, or Markdown would underline the text
    return None
