"""The one place where secrets are taken out. Nothing after it sees them in a player edition.

Secret passages go before splitting, so that no title, field or keyword is ever drawn from one.
"""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from rulebinder.document import Block, Document, Line
from rulebinder.errors import source_error
from rulebinder.markup.source import CODE, SECRET_CALLOUTS, without_secret_spans
from rulebinder.model import Draft
from rulebinder.text.names import fold

_CALLOUT = re.compile(r"((?:[\s>]|[-*+] |\d+[.)] )*)[*_\\]*\[!\s*(\w+)")
_LIST_ITEM = re.compile(r"[-*+] |\d+[.)] ")
_STRAY_MARK = re.compile(
    rf"{CODE}|(?P<span>\|\|(?=[^\s|]))|(?P<callout>\[!secret)"
    r"|(?P<tag>\baudience[*_\"]* ?[:=][*_\" ]*(?:gm|dm)\b)",
    re.MULTILINE | re.IGNORECASE,
)
_ADVICE = {
    "span": "a secret opens with || but its paragraph never closes it",
    "callout": "[!secret] hides nothing here; start a quote with it, as in '> [!secret]'",
    "tag": "'Audience: gm' hides nothing here; give it its own line, straight under a heading",
}
_QUOTE_MARKS = re.compile(r"[\s>]*")


def without_secret_passages(document: Document) -> tuple[Document, list[Line]]:
    """Return the document as players may read it, and the passages withheld, in order."""
    withheld: list[Line] = []
    blocks = []
    for block in document.blocks:
        if block.shape != "code" and ("[!" in (text := block.markdown) or "||" in text):
            block = block._replace(lines=list(_outside_callouts(block.lines, withheld)))
            block = _without_spans(block, withheld) if block.lines else block
        if block.lines:
            blocks.append(block)
    front_matter = [
        tag._replace(value=without_secret_spans(tag.value)[0]) for tag in document.front_matter
    ]
    return replace(document, blocks=blocks, front_matter=front_matter), sorted(withheld)


def public_drafts(
    drafts: Sequence[Draft], withheld: dict[str, list[Line]], root: Path
) -> list[Draft]:
    """Leave out secret entries, and the tags that would give away another entry's secret."""
    chapters: dict[tuple[str, ...], list[str]] = {}
    for draft in drafts:
        if draft.secret:
            chapters.setdefault(draft.section, []).append(f"{draft.title} {draft.markdown}")
    public = []
    for draft, following in zip(drafts, [*drafts[1:], None], strict=False):
        if not draft.secret:
            _refuse_stray_marks(draft, root)
            secrets = _passages_in(draft, following, withheld.get(draft.source.path, []))
            if draft.section[-1:] == (draft.title,):
                secrets += chapters.get(draft.section, [])
            public.append(_without_hints(draft, " ".join(secrets)) if secrets else draft)
    return public


def _passages_in(draft: Draft, following: Draft | None, passages: list[Line]) -> list[str]:
    first = bisect_left(passages, draft.source.first_line, key=lambda line: line.number)
    end = len(passages)
    if following and following.source.path == draft.source.path:
        end = bisect_left(passages, following.source.first_line, key=lambda line: line.number)
    return [line.text for line in passages[first:end]]


def _refuse_stray_marks(draft: Draft, root: Path) -> None:
    """An editor who tried to hide something, and missed, must not find out from the players."""
    texts = [(draft.markdown, draft.lines), (draft.title, (draft.source.first_line,))]
    for text, lines in (*texts, *((tag.value, (tag.line,)) for tag in draft.tags)):
        if mark := stray_mark(text):
            line = lines[min(text.count("\n", 0, mark.start()), len(lines) - 1)]
            raise source_error(root / draft.source.path, line, _ADVICE[mark.lastgroup or ""])


def stray_mark(text: str) -> re.Match[str] | None:
    """Find a mark of secrecy, outside code, in text that is about to be published."""
    if not ("||" in text or "[!" in text or "udience" in text or "UDIENCE" in text):
        return None
    return next((mark for mark in _STRAY_MARK.finditer(text) if mark.lastgroup in _ADVICE), None)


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
    """A callout runs to the end of its block or list item, or to a blank line of an outer quote."""
    depth = None
    for line in lines:
        if _LIST_ITEM.match(line.text) and _LIST_ITEM.match(lines[0].text):
            depth = None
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


def _without_spans(block: Block, withheld: list[Line]) -> Block:
    text, secrets = without_secret_spans(block.markdown)
    withheld += [Line(block.lines[0].number, secret) for secret in secrets]
    lines = (Line(x.number, kept) for x, kept in zip(block.lines, text.split("\n"), strict=True))
    return block._replace(lines=[line for line in lines if line.text.strip()])
