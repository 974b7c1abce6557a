"""`rulebinder import`."""  # noqa: N999 - a command's module has its name

import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import zip_longest
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from rulebinder.cli import shared
from rulebinder.config.settings import load_settings
from rulebinder.errors import source_error
from rulebinder.export import documents
from rulebinder.export.folder import add_files
from rulebinder.files import read_bytes, read_text
from rulebinder.markup.blocks import parse_body
from rulebinder.model import DISABLED, Book, Entry, World
from rulebinder.pipeline import compile_world
from rulebinder.readers import find_sources
from rulebinder.text.names import counted, slug

KEPT = (
    *("title", "kind", "section", "fields", "text", "priority", "keywords", "aliases"),
    *("secret", "amends", "short_briefing"),
)


@click.command("import")
@click.argument("source", type=click.Path(path_type=Path))
@click.option(
    "--out",
    type=click.Path(file_okay=False, path_type=Path),
    required=True,
    help="The folder to write. No existing file is replaced.",
)
def command(source: Path, out: Path) -> None:
    """Turn a source into editable entry documents, with suggested tags."""
    if source.is_dir() and out.resolve().is_relative_to(source.resolve()):
        raise source_error(out, None, "is inside the source; choose another --out")
    if any(out.glob("*/book.y*ml")):
        raise source_error(out, None, f"holds other books; try --out {out / slug(source.stem)}")
    world = _compile(source)
    shared.tell_notices(world)
    if not world.entries:
        raise source_error(source, None, "holds no entry")
    files: dict[str, bytes] = {}
    settings = {found.root: found.book_file for found in find_sources(source)}
    for book in world.books:
        entries = list(map(_as_own_entry, world.in_book[book.id]))
        own = _book_files(book, entries, _settings(book, settings[book.root]))
        folder = f"{book.id}/" if len(world.books) > 1 else ""
        files |= {folder + name: content for name, content in own.items()}
    add_files(out, files)
    if lost := dict.fromkeys(x for e in world.entries if e.origin for x in e.origin.settings):
        click.echo(f"Entry documents cannot hold these settings: {', '.join(lost)}", err=True)
    wrote = f"{counted(len(world.entries), 'entry')} in {counted(len(files), 'file')}"
    click.echo(f"Wrote {wrote} to {out}", err=True)
    if any(entry.inferred for entry in world.entries):
        click.echo(f'Search them for "{documents.GUESS_MARK}" to review the guesses', err=True)
    if len(world.books) == 1 and slug(out.resolve().name) != world.books[0].id:
        advice = f"name it {world.books[0].id} to keep the pages' addresses"
        click.echo(f"A book takes its id from its folder; {advice}", err=True)


def _settings(book: Book, file: Path | None) -> str:
    return read_text(file) if file else documents.stated_settings(book) if book.file else ""


def _as_own_entry(entry: Entry) -> Entry:
    """A lorebook's entry takes the spacing of a page, and a disabled one stays out of briefings."""
    if not entry.origin:
        return entry
    text = unicodedata.normalize(
        "NFC", parse_body(entry.markdown, entry.lines, frozenset(), ()).text
    )
    return replace(entry, text=text, keywords=() if entry.is_set(DISABLED) else entry.keywords)


def _book_files(book: Book, entries: Sequence[Entry], settings: str) -> dict[str, bytes]:
    """A trial compilation shows which fields need a tag, and a second that nothing changed."""

    def written(fields: Mapping[str, documents.Fields]) -> dict[str, bytes]:
        texts = documents.chapter_files(book, entries, fields)
        texts["book.yml"] = documents.book_file(book, settings)
        return {name: text.encode() for name, text in texts.items()}

    files = written({})
    copies = _read_back(book, files)
    stated = {copy.id: copy.fields for copy in copies}
    unstated = {
        entry.id: {k: v for k, v in entry.fields.items() if stated.get(entry.id, {}).get(k) != v}
        for entry in entries
    }
    if any(unstated.values()):
        files = written(unstated)
        copies = _read_back(book, files)
    _require_same(book, entries, copies)
    return files | {x: read_bytes(file) for x, file in documents.pictures(book, entries).items()}


def _read_back(book: Book, files: Mapping[str, bytes]) -> Sequence[Entry]:
    with TemporaryDirectory() as scratch:
        add_files(Path(scratch, book.id), files)
        return _compile(Path(scratch, book.id)).entries


def _require_same(book: Book, entries: Sequence[Entry], copies: Sequence[Entry]) -> None:
    for entry, copy in zip_longest(entries, copies):
        entry = entry or entries[-1]
        names = ("id", *KEPT)
        if changed := [x for x in names if not copy or getattr(entry, x) != getattr(copy, x)]:
            problem = (
                f"importing would change the {changed[0]} of {entry.title!r}, so nothing was"
                " written; give it and its sub-headings plain titles, or tags, in the source"
            )
            line = None if book.file else entry.source.first_line
            raise source_error(book.file or book.root / entry.source.path, line, problem)


def _compile(source: Path) -> World:
    return compile_world(load_settings([source], "gm"), automatic_links=False)
