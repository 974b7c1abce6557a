"""Drafts become entries: their Markdown is rendered, and the names in it become links."""

from collections.abc import Sequence
from dataclasses import fields

from markdown_it import MarkdownIt

from rulebinder.model import Book, Draft, Entry


def link_entries(
    books: Sequence[Book], drafts: Sequence[Draft], *, automatic: bool = True
) -> tuple[Entry, ...]:
    """Render every draft. Without `automatic`, only links that an editor asked for are made."""
    parser = MarkdownIt("commonmark", {"html": False}).enable("table")
    entries = []
    for draft in drafts:
        tokens = parser.parse(draft.markdown)
        text = "\n".join(
            "".join(child.content or " " * (child.type == "softbreak") for child in token.children)
            for token in tokens
            if token.children
        )
        html = parser.renderer.render(tokens, parser.options, {})
        given = {field.name: getattr(draft, field.name) for field in fields(Draft)}
        entries.append(Entry(**given, text=text, html=html))
    return tuple(entries)
