"""The one place where secrets are taken out. Nothing after it sees them in a player edition.

Secret passages go before splitting, so that no title, field or keyword is ever drawn from one.
"""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from rulebinder.document import Block, Document, Line
from rulebinder.errors import source_error
from rulebinder.markup.source import CODE, SECRET_CALLOUTS, without_secret_spans
from rulebinder.model import Draft
from rulebinder.text.names import fold

_CALLOUT = re.compile(r"((?:[\s>]|[-*+] |\d+[.)] )*)\\?\[!\s*(\w+)")
_CODE_OR_UNCLOSED = re.compile(rf"{CODE}|(?P<unclosed>(?<![^\s(])\|\|(?=[^\s|]))", re.MULTILINE)
_QUOTE_MARKS = re.compile(r"[\s>]*")


def without_secret_passages(document: Document, root: Path) -> tuple[Document, list[Line]]:
    """Return the document as players may read it, and the passages withheld, in order."""
    withheld: list[Line] = []
    blocks = []
    for block in document.blocks:
        if block.shape != "code" and ("[!" in (text := block.markdown) or "||" in text):
            block = block._replace(lines=list(_outside_callouts(block.lines, withheld)))
            block = _without_spans(block, withheld, root / document.path) if block.lines else block
        if block.lines:
            blocks.append(block)
    front_matter = [
        tag._replace(value=without_secret_spans(tag.value)[0]) for tag in document.front_matter
    ]
    return replace(document, blocks=blocks, front_matter=front_matter), sorted(withheld)


def public_drafts(drafts: Sequence[Draft], withheld: dict[str, list[Line]]) -> list[Draft]:
    """Leave out secret entries, and the tags that would give away another entry's secret."""
    public = []
    for draft, following in zip(drafts, [*drafts[1:], None], strict=False):
        if draft.secret:
            continue
        if passages := withheld.get(draft.source.path):
            is_last = not following or following.source.path != draft.source.path
            end = passages[-1].number if is_last or not following else following.source.first_line
            first = bisect_left(passages, draft.source.first_line, key=lambda line: line.number)
            own = passages[first : bisect_right(passages, end, key=lambda line: line.number)]
            draft = _without_hints(draft, " ".join(line.text for line in own)) if own else draft
        public.append(draft)
    return public


def _without_hints(draft: Draft, secret: str) -> Draft:
    """A `Briefing` sums up the whole entry, and a keyword may name what only the secret tells."""
    secret, known = fold(secret), fold(f"{draft.title} {draft.markdown}")

    def harmless(names: tuple[str, ...]) -> tuple[str, ...]:
        def gives_away(word: str) -> bool:
            root = word[: max(4, len(word) - 3)]
            return root in secret and root not in known

        return tuple(
            x for x in names if not any(map(gives_away, re.findall(r"\w{3,}|\W", fold(x))))
        )

    return replace(
        draft,
        keywords=harmless(draft.keywords),
        aliases=harmless(draft.aliases),
        short_briefing=None,
        tags=(),
    )


def _outside_callouts(lines: Sequence[Line], withheld: list[Line]) -> Iterator[Line]:
    """A callout runs to the end of its block, or to a blank line of the quote around it."""
    depth = None
    for line in lines:
        callout = _CALLOUT.match(line.text) if depth is None else None
        if callout and callout[2].lower() in SECRET_CALLOUTS:
            depth = callout[1].count(">")
            withheld.append(Line(line.number, ""))
        elif depth is not None and _QUOTE_MARKS.fullmatch(line.text):
            depth = depth if line.text.count(">") >= depth else None
        if depth is None:
            yield line
        else:
            withheld[-1] = withheld[-1]._replace(text=f"{withheld[-1].text} {line.text}")


def _without_spans(block: Block, withheld: list[Line], file: Path) -> Block:
    text, secrets = without_secret_spans(block.markdown)
    withheld += [Line(block.lines[0].number, secret) for secret in secrets]
    if unclosed := next((x for x in _CODE_OR_UNCLOSED.finditer(text) if x["unclosed"]), None):
        line = block.lines[text.count("\n", 0, unclosed.start())].number
        raise source_error(file, line, "a secret opens with || but its paragraph never closes it")
    lines = (Line(x.number, kept) for x, kept in zip(block.lines, text.split("\n"), strict=True))
    return block._replace(lines=[line for line in lines if line.text.strip()])
