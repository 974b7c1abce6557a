"""Leaving out secret entries, and whatever in the others would point to a secret."""

import re
from bisect import bisect_left
from collections.abc import Collection, Sequence
from dataclasses import replace

from rulebinder.audience.passages import public_markdown
from rulebinder.audience.stray import stray_mark
from rulebinder.document import Line
from rulebinder.model import Book, Draft, Entry
from rulebinder.text import wordlists
from rulebinder.text.names import fold, slug

_LABELLED_LINK = re.compile(
    r"\[\[(?P<name>[^\[\]|]+?)\\?\|(?P<words>[^\[\]]+)\]\]"
    r"|(?<!!)\[(?P<label>[^\[\]]+)\]\((?P<address>[^()\s]+)[^()]*\)"
)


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
    if (mark := stray_mark(markdown)) and mark.lastgroup == "callout":
        return None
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
        broken_links=tuple(x for x in entry.broken_links if slug(x.name) not in secrets),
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
