"""A book as the documents that an editor would have written."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict
from itertools import groupby
from pathlib import Path

from rulebinder.audience import public_markdown
from rulebinder.document import Line
from rulebinder.errors import source_error
from rulebinder.markup.source import as_markdown
from rulebinder.model import Book, Entry, FieldValue, Limits
from rulebinder.readers import markdown
from rulebinder.text.names import slug
from rulebinder.text.secrecy import is_private_title

Fields = Mapping[str, FieldValue]
GUESS_MARK = "rulebinder guessed"
_KEPT_TAGS = ("Briefing", "Ignore")
_COMMENT_OR_SECRET = re.compile(r"\\|(?<=<)!|(?<=%)%|(?<=\|)\||^[*_]")
_NEEDS_OWN_LINE = re.compile(r"""[;,，、"“\[]""")


def book_file(book: Book, original: str) -> str:
    """Keep the book's own settings, and state a title that a file's name or heading gave."""
    if re.search(r"^title *:|\A\s*\{", original, re.IGNORECASE | re.MULTILINE):
        return original
    title = json.dumps(book.title, ensure_ascii=False)
    return f"title: {title}\n" + re.sub(r"^---\s*$", "", original, flags=re.MULTILINE)


def stated_settings(book: Book) -> str:
    """A `book.yml` for a book that came from a lorebook or a world.json."""
    stated = {
        "description": book.description or None,
        "credit": book.credit or None,
        "language": book.language if book.language != "en" else None,
        "briefing": asdict(book.limits) if book.limits != Limits() else None,
        "no_link": book.no_link or None,
        "links_to": book.links_to,
    }
    given = {key: value for key, value in stated.items() if value is not None}
    return "".join(f"{key}: {json.dumps(x, ensure_ascii=False)}\n" for key, x in given.items())


def chapter_files(
    book: Book, entries: Sequence[Entry], fields: Mapping[str, Fields]
) -> dict[str, str]:
    """Return each chapter's text by file name. `fields` holds what a body does not state."""
    chapters = [(name, list(run)) for name, run in groupby(entries, lambda x: x.section[:1])]
    width = max(2, len(str(len(chapters))))
    files = {}
    for number, (chapter, members) in enumerate(chapters, 1):
        parts = [f"# {as_markdown(title)}" for title in chapter]
        for entry in members:
            _refuse_secret_title(book, entry)
            parts += _paragraphs(entry, chapter, fields.get(entry.id, {}))
        # A file's name shows in the player edition.
        is_public = chapter and not members[0].secret
        name = slug(chapter[0]) if is_public else "entries"
        files[f"{number:0{width}}-{name}.md"] = "\n\n".join(parts) + "\n"
    return files


def pictures(book: Book, entries: Sequence[Entry]) -> dict[str, Path]:
    """Return the pictures in use, by the path at which their addresses will find them."""
    root, found = book.root.resolve(), {}
    for entry in entries:
        beside = (root / entry.source.path).parent
        for file, _ in entry.images:
            for folder in (root, beside):
                if isinstance(file, Path) and file.is_relative_to(folder):
                    found[file.relative_to(folder).as_posix()] = file
    return found


def _refuse_secret_title(book: Book, entry: Entry) -> None:
    if "title" not in entry.inferred or entry.secret:
        return
    opening = entry.markdown.lstrip().partition("\n")[0]
    if "||" in opening or public_markdown(opening) != opening:
        problem = (
            "this entry opens with a secret, which a guessed title could give away; add a heading"
        )
        raise source_error(book.root / entry.source.path, entry.source.first_line, problem)


def _paragraphs(entry: Entry, chapter: tuple[str, ...], fields: Fields) -> Iterator[str]:
    level = len(chapter) + 1
    yield "\n".join([f"{'#' * level} {as_markdown(entry.title)}", *_tags(entry, chapter, fields)])
    if entry.inferred:
        yield f"<!-- {GUESS_MARK}: {', '.join(entry.inferred)} -->"
    if entry.markdown:
        yield _headings_below(entry, level)


def _tags(entry: Entry, chapter: tuple[str, ...], fields: Fields) -> Iterator[str]:
    yield f"Id: {entry.id.partition('/')[2]}"
    yield f"Kind: {entry.kind}"
    if entry.secret:
        yield "Audience: gm"
    elif is_private_title(entry.title):
        yield "Audience: player"
    if entry.priority:
        yield f"Priority: {entry.priority}"
    yield from _listed("Keywords", entry.keywords, ", ")
    yield from _listed("Aliases", entry.aliases, ", ")
    yield from _listed("Amends", entry.amends, "; ")
    yield from _listed("No-link", entry.no_link, ", ")
    if entry.section != chapter or entry.section == (entry.title,):
        yield from _listed("Filed-under", entry.section, "; ")
    if fields:
        stated = "; ".join(f"{name}: {_field_text(value)}" for name, value in fields.items())
        yield f"Fields: {_literal(stated)}"
    if entry.short_briefing and not entry.tags:  # as read from JSON
        yield f"Briefing: {as_markdown(entry.short_briefing)}"
    for tag in entry.tags:
        if tag.key in _KEPT_TAGS or (tag.key == "Priority" and not entry.priority):
            value = " ".join(tag.value.split())
            yield f"{tag.key}: {as_markdown(value) if tag.key == 'Briefing' else value}"


def _listed(key: str, items: Sequence[str], separator: str) -> Iterator[str]:
    if any(map(_NEEDS_OWN_LINE.search, items)):
        yield "\n".join([f"{key}:", *(f"- {_literal(item)}" for item in items)])
    elif items:
        yield f"{key}: {separator.join(map(_literal, items))}"


def _field_text(value: FieldValue) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return " · ".join(value) if isinstance(value, list) else str(value)


def _headings_below(entry: Entry, level: int) -> str:
    """Rank a body's sub-headings just under its entry's heading, in the same order."""
    lines = entry.markdown.split("\n")
    blocks, _ = markdown.scan(list(map(Line._make, enumerate(lines))), Path(entry.source.path))
    depths = {x.lines[0].number: x.level for x in blocks if x.shape == "heading"}
    shift = level + 1 - min(depths.values(), default=0)
    for number, depth in depths.items():
        if lines[number].startswith("#"):
            lines[number] = "#" * min(depth + shift, 6) + lines[number].lstrip("#")
    return "\n".join(lines)


def _literal(value: str) -> str:
    return _COMMENT_OR_SECRET.sub(r"\\\g<0>", value)
