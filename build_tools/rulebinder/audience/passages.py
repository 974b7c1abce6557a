"""Taking secret callouts and spans out of a text."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from rulebinder.document import Block, Document, Line
from rulebinder.markup.source import CALLOUT, SECRET_CALLOUTS, without_secret_spans
from rulebinder.text.scan import holds_any

_CALLOUT = re.compile(rf"((?:[\s>]|[-*+] |\d+[.)] )*)[*_\\]*{CALLOUT}")
_BARE_CALLOUT = re.compile(rf"{_CALLOUT.pattern}\W*")
_LIST_ITEM = re.compile(r"[-*+] |\d+[.)] ")
_QUOTE_MARKS = re.compile(r"[\s>]*")


def without_secret_passages(document: Document) -> tuple[Document, list[Line]]:
    """Return the document as players may read it, and the passages withheld, in order."""
    withheld: list[Line] = []
    blocks = []
    for block, following in zip(document.blocks, [*document.blocks[1:], None], strict=False):
        if block.shape != "code" and holds_any(block.markdown, "[!", "||"):
            kept = list(_outside_callouts(block.lines, withheld))
            block = block._replace(lines=kept + _stranded_opening(block, following, kept))
            block = _without_spans(block, withheld) if block.lines else block
        if block.lines:
            blocks.append(block)
    front_matter = [
        tag._replace(value=without_secret_spans(tag.value)[0]) for tag in document.front_matter
    ]
    withheld.sort()
    lines = [line.number for line in withheld]
    return replace(
        document, blocks=blocks, front_matter=front_matter, withheld_lines=lines
    ), withheld


def public_markdown(markdown: str) -> str:
    """An entry's Markdown without its secret passages."""
    if not holds_any(markdown, "[!", "||"):
        return markdown
    public, withheld = without_secret_passages(_as_document(markdown))
    return "\n\n".join(block.markdown for block in public.blocks) if withheld else markdown


def public_lines(markdown: str) -> list[Line]:
    """The same, as lines that keep their rows in `markdown`."""
    blocks = without_secret_passages(_as_document(markdown))[0].blocks
    return [x for block in blocks for x in (*block.lines, block.lines[-1]._replace(text=""))]


def _as_document(markdown: str) -> Document:
    """Its lines are numbered from 0."""
    blocks, row = [], 0
    for part in markdown.split("\n\n"):
        blocks.append(Block("paragraph", list(map(Line._make, enumerate(part.split("\n"), row)))))
        row += part.count("\n") + 2
    return Document("", blocks)


def _outside_callouts(lines: Sequence[Line], withheld: list[Line]) -> Iterator[Line]:
    """A callout runs to the end of its block or list item, or to a blank line of an outer quote."""
    depth = None
    for line in lines:
        if _LIST_ITEM.match(line.text) and _LIST_ITEM.match(lines[0].text):
            depth = None
        callout = _CALLOUT.match(line.text) if depth is None else None
        if callout and callout["callout"].lower() in SECRET_CALLOUTS:
            depth = callout[1].count(">")
            withheld.append(Line(line.number, ""))
        elif depth is not None and _QUOTE_MARKS.fullmatch(line.text):
            depth = depth if line.text.count(">") >= depth else None
        if depth is None:
            yield line
        else:
            withheld[-1] = withheld[-1]._replace(text=f"{withheld[-1].text} {line.text}")


def _stranded_opening(block: Block, following: Block | None, kept: list[Line]) -> list[Line]:
    """A blank line cuts a callout off from its text. Its opening stays, as a stray mark."""
    below = following.markdown if following and following.shape != "heading" else ""
    # An empty callout of several lines is a template, unless a quote goes on below it.
    lines = [x for x in block.lines if x.text.strip("> ")] if below[:1] == ">" else block.lines
    bare = [x for x in lines[-1:] if _BARE_CALLOUT.fullmatch(x.text) and x not in kept]
    return bare if below[:1] != "#" and any(map(str.isalnum, below)) else []


def _without_spans(block: Block, withheld: list[Line]) -> Block:
    text, secrets = without_secret_spans(block.markdown)
    marked = [line.number for line in block.lines for _ in range(line.text.count("||"))][::2]
    withheld += map(Line, [*marked, *[block.lines[-1].number] * len(secrets)], secrets)
    lines = (Line(x.number, kept) for x, kept in zip(block.lines, text.split("\n"), strict=True))
    return block._replace(lines=[line for line in lines if line.text.strip()])
