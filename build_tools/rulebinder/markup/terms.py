"""Terms are run-in labels and sub-headings: the places inside an entry that a link can reach."""

import re
from collections.abc import Iterator, Sequence

from rulebinder.markup.body import AUTHORED, TERM_CLOSE, TERM_OPEN, Body, Range, is_cut, overlaps
from rulebinder.model import Term
from rulebinder.support.text import wordlists
from rulebinder.support.text.names import Slugs

MAX_LABEL = 60
MAX_PLAIN_WORDS = 4
PAGE_IDS = ("results",)
"""The theme's other ids start with `rb_`, as no slug can."""
_WORD = r"[^\W_][\w'’/-]{0,30}+"
_ASIDE = r"(?: \([^()\n]{1,60}\))?"
_PLAIN_LABEL = re.compile(
    rf"(?:^(?:• )?|(?<=[.!?] ))(?=[^\W\d_a-z])({_WORD}(?: {_WORD}){{0,{MAX_PLAIN_WORDS - 1}}}+)"
    rf"{_ASIDE}(?:: |：)(?=\S)",
    re.MULTILINE,
)
_STYLED_LABEL = re.compile(rf"([^\n]+?){_ASIDE}[.:。：]?\s*")
Labels = dict[int, tuple[int, str]]
"""Each label's start leads to its end, and to the element that marks it."""


def add_terms(
    body: Body, headings: Sequence[tuple[int, int, int, Range]], styled: Sequence[Range]
) -> None:
    """Give the headings their tags and every term its anchor, filling `body.terms`."""
    top = _end_of_stat_lines(body)
    found = _plain_labels(body.text, top)
    if styled:
        found |= _styled_labels(body.text, top, styled)
    if found or headings:
        anchors = Slugs(PAGE_IDS)
        terms = [*_mark_headings(body, headings, anchors), *_mark_labels(body, found, anchors)]
        body.terms.extend([term for _, term in sorted(terms)])


def _end_of_stat_lines(body: Body) -> int:
    """Return where the closed lines at the top end. They are full of labels, but hold no term."""
    top = 0
    for start, end in body.closed:
        if start != top or body.text[end - 1 : end] != "\n":
            break
        top = end
    return top


def _mark_headings(
    body: Body, headings: Sequence[tuple[int, int, int, Range]], anchors: Slugs
) -> Iterator[tuple[int, Term]]:
    above: list[int] = []
    for level, opener, closer, (start, end) in headings:
        if not (name := " ".join(body.text[start:end].split())):
            continue
        above = [*(outer for outer in above if outer < level), level]
        tag, anchor = f"h{min(len(above) + 1, 6)}", anchors.claim(name)
        body.marks[opener] = start, AUTHORED, start, f'<{tag} id="{anchor}">'
        body.marks[closer] = end, AUTHORED, end, f"</{tag}>"
        yield start, Term(name, anchor, body.line_at(start))


def _mark_labels(body: Body, labels: Labels, anchors: Slugs) -> Iterator[tuple[int, Term]]:
    cuts = sorted([mark[0] for mark in body.marks])
    done = 0
    for start, (end, tag) in sorted(labels.items()):
        taken = overlaps(body.closed, start, end) or overlaps(body.tables, start, end)
        if taken or start < done or is_cut(cuts, start, end):
            continue
        name, done = body.text[start:end], end
        anchor = anchors.claim(name)
        body.labels.append((start, end))
        body.marks.append((start, TERM_OPEN, start, f'<{tag} class="term" id="{anchor}">'))
        body.marks.append((end, TERM_CLOSE, end, f"</{tag}>"))
        if not _opens_line(body.text, start):
            body.passing_terms.append(anchor)
        yield start, Term(name, anchor, body.line_at(start))


def _plain_labels(text: str, top: int) -> Labels:
    """`Broken:` is a label. `It works like this:` is a sentence."""
    labels: Labels = {}
    if text.find(":", top) < 0 and "：" not in text:
        return labels
    grammar, joiners = wordlists.words("grammar"), wordlists.words("joiners")
    for start, end in _lines_with_colon(text, top):
        for found in _PLAIN_LABEL.finditer(text, start, end):
            first, *rest = found[1].split(" ")
            is_sentence = first.lower() in grammar or not joiners >= grammar.intersection(rest)
            if not is_sentence and not first[0].islower():
                labels[found.start(1)] = found.end(1), "strong"
    return labels


def _lines_with_colon(text: str, start: int) -> Iterator[Range]:
    """Yield each such line from `start` on, as far as the two characters after its last colon."""
    for line in text[start:].split("\n"):
        if (last := max(line.rfind(":"), line.rfind("："))) > 0:
            yield start, start + last + 3
        start += len(line) + 1


def _styled_labels(text: str, top: int, styled: Sequence[Range]) -> Labels:
    """Find bold or italic words that open a line, end in a stop or colon, and have text after."""
    labels: Labels = {}
    for start, end in styled:
        if start < top or end >= len(text) or end - start > 2 * MAX_LABEL:
            continue
        stop = end if text[end] in ".:：" else end - 1
        if text[stop] not in ".:。：" or text[stop + 1 : stop + 2] in ("", "\n"):
            continue
        found = _opens_line(text, start) and _STYLED_LABEL.fullmatch(text, start, end)
        if found and len(found[1]) <= MAX_LABEL and any(map(str.isalpha, found[1])):
            labels[start] = found.end(1), "span"
    return labels


def _opens_line(text: str, offset: int) -> bool:
    return offset == 0 or text[offset - 1] == "\n" or text.endswith("• ", 0, offset)
