"""The one place where secrets are taken out. Nothing after it sees them in a player edition.

Secret passages go before splitting, so that no title, field or keyword is ever drawn from one.
"""

import re
from bisect import bisect_left
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from rulebinder.document import Block, Document, Line
from rulebinder.errors import source_error
from rulebinder.markup.source import CODE, SECRET_CALLOUTS, without_secret_spans
from rulebinder.model import Book, Draft, Entry
from rulebinder.text import wordlists
from rulebinder.text.names import fold, slug
from rulebinder.text.scan import holds_any

_CALLOUT = re.compile(r"((?:[\s>]|[-*+] |\d+[.)] )*)[*_\\]*\[!\s*(\w+)")
_LIST_ITEM = re.compile(r"[-*+] |\d+[.)] ")
_STRAY_MARK = re.compile(
    r"(?P<widget>^[ >]*+(?:```|~~~)[`~ ]*+(?:calculator|status)\b(?:(?!```|~~~)(?s:.))*?\|\|)|"
    rf"{CODE}|(?P<span>\|\|(?=[^\s|]))|"
    r"(?P<callout>\[! ?s[ecr]{3,5}t|^[> ]*(?:\[secret\](?![(:])|!+ ?secret\b))"
    r"|(?P<tag>\baudience[*_\"]* ?[:=][*_\" ]*(?:gm|dm)\b|^audience[ -]+(?:gm|dm)\b)",
    re.MULTILINE | re.IGNORECASE,
)
_ADVICE = {
    "span": "a secret opens with || but its paragraph never closes it",
    "widget": "|| hides nothing in this block; put the whole block in a '> [!secret]' quote",
    "callout": "this hides nothing; start a quote with exactly '> [!secret]'",
    "tag": "'Audience: gm' hides nothing here; give it its own line, straight under a heading",
}
_LABELLED_LINK = re.compile(
    r"\[\[(?P<name>[^\[\]|]+?)\\?\|(?P<words>[^\[\]]+)\]\]"
    r"|(?<!!)\[(?P<label>[^\[\]]+)\]\((?P<address>[^()\s]+)[^()]*\)"
)
_QUOTE_MARKS = re.compile(r"[\s>]*")


def without_secret_passages(document: Document) -> tuple[Document, list[Line]]:
    """Return the document as players may read it, and the passages withheld, in order."""
    withheld: list[Line] = []
    blocks = []
    for block in document.blocks:
        if block.shape != "code" and holds_any(block.markdown, "[!", "||"):
            block = block._replace(lines=list(_outside_callouts(block.lines, withheld)))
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
    blocks = [
        Block("paragraph", [Line(0, x) for x in part.split("\n")])
        for part in markdown.split("\n\n")
    ]
    public, withheld = without_secret_passages(Document("", blocks))
    return "\n\n".join(block.markdown for block in public.blocks) if withheld else markdown


def public_drafts(drafts: Sequence[Draft], withheld: dict[str, list[Line]]) -> list[Draft]:
    """Leave out secret entries, and the tags that would give away another entry's secret."""
    if not withheld and not any(draft.secret for draft in drafts):
        return list(drafts)
    chapters: dict[tuple[str, ...], list[str]] = {}
    for draft in drafts:
        if draft.secret:
            chapters.setdefault(draft.section, []).append(f"{draft.title} {draft.markdown}")
    public = []
    for draft, following in zip(drafts, [*drafts[1:], None], strict=False):
        if not draft.secret:
            passages = _passages_in(draft, following, withheld.get(draft.source.path, []))
            secrets = [line.text for line in passages]
            if draft.section[-1:] == (draft.title,):
                secrets += chapters.get(draft.section, [])
            public.append(_without_hints(draft, " ".join(secrets), passages) if secrets else draft)
    return public


def public_copy(draft: Draft) -> Draft | None:
    """What players may read of an entry that was compiled for the game master."""
    if draft.secret or draft.has_secret_tags:
        return None
    markdown = public_markdown(draft.markdown)
    if markdown == draft.markdown:
        return draft
    if "title" in draft.inferred:
        return None
    lines = (draft.source.first_line,) * (markdown.count("\n") + 1)
    public = replace(draft, markdown=markdown, lines=lines, stat_lines=frozenset())
    origin = draft.origin and draft.origin._replace(is_edited=True)
    return _without_hints(replace(public, fields={}, stats=(), origin=origin), draft.markdown, [])


def secret_names(drafts: Sequence[Draft]) -> frozenset[str]:
    """What the secret entries are called, as slugs."""
    return frozenset(slug(name) for x in drafts if x.secret for name in (x.title, *x.aliases))


def without_pointers(entry: Entry, secrets: Collection[str]) -> Entry:
    """A link or tag that leads to a withheld entry shows nowhere, but spells out its name."""
    if not entry.broken_links and not entry.no_link:
        return entry
    lost = {link.name for link in entry.broken_links}

    def label_alone(link: re.Match[str]) -> str:
        is_lost = (link["name"] or link["address"]).strip() in lost
        return link["words"] or link["label"] if is_lost else link[0]

    return replace(
        entry,
        markdown=_LABELLED_LINK.sub(label_alone, entry.markdown),
        amends=tuple(name for name in entry.amends if name not in lost),
        no_link=tuple(name for name in entry.no_link if slug(name) not in secrets),
    )


def public_book(book: Book, secrets: Collection[str]) -> Book:
    return replace(
        book,
        title=public_markdown(book.title),
        description=public_markdown(book.description),
        credit=public_markdown(book.credit),
        no_link=tuple(name for name in book.no_link if slug(name) not in secrets),
    )


def _passages_in(draft: Draft, following: Draft | None, passages: list[Line]) -> list[Line]:
    first = bisect_left(passages, draft.source.first_line, key=lambda line: line.number)
    end = len(passages)
    if following and following.source.path == draft.source.path:
        end = bisect_left(passages, following.source.first_line, key=lambda line: line.number)
    return passages[first:end]


def refuse_stray_marks(draft: Draft, root: Path) -> None:
    """An editor who tried to hide something, and missed, must not find out from the players."""
    if draft.secret:
        return
    texts = [(draft.markdown, draft.lines), (draft.title, (draft.source.first_line,))]
    for text, lines in (*texts, *((tag.value, (tag.line,)) for tag in draft.tags)):
        if mark := stray_mark(text):
            line = lines[min(text.count("\n", 0, mark.start()), len(lines) - 1)]
            advice = _ADVICE[mark.lastgroup or ""]
            if not draft.numbered:
                raise source_error(root / draft.source.path, None, f"in {draft.title!r}, {advice}")
            raise source_error(root / draft.source.path, line, advice)


def stray_mark(text: str) -> re.Match[str] | None:
    """Find a mark of secrecy, outside code, in text that is about to be published."""
    if not holds_any(text, "||", "[!", "udience", "UDIENCE", "ecret", "ECRET"):
        return None
    return next((mark for mark in _STRAY_MARK.finditer(text) if mark.lastgroup in _ADVICE), None)


def _without_hints(draft: Draft, secret: str, passages: list[Line]) -> Draft:
    """A keyword may name what only the secret tells, and so may a `Briefing` that marks none."""
    marked = {line.number for line in passages}
    is_vetted = any(tag.key == "Briefing" and tag.line in marked for tag in draft.tags)
    secret, known = fold(secret), fold(f"{draft.title} {draft.markdown}")

    def gives_away(word: str) -> bool:
        root = re.escape(word[: max(4, len(word) - 3)])
        used = re.compile(rf"\b{root}" if word.isascii() else root)
        return (
            word not in wordlists.words("grammar")
            and bool(used.search(secret))
            and not used.search(known)
        )

    def harmless(names: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(
            x for x in names if not any(map(gives_away, re.findall(r"\w\w+|[^\0-\u2fff]", fold(x))))
        )

    return replace(
        draft,
        keywords=harmless(draft.keywords),
        aliases=harmless(draft.aliases),
        short_briefing=draft.short_briefing if is_vetted else None,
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
    marked = [line.number for line in block.lines for _ in range(line.text.count("||"))][::2]
    withheld += map(Line, [*marked, *[block.lines[-1].number] * len(secrets)], secrets)
    lines = (Line(x.number, kept) for x, kept in zip(block.lines, text.split("\n"), strict=True))
    return block._replace(lines=[line for line in lines if line.text.strip()])
