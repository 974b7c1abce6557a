"""A source becomes a book and its drafts. Its documents are split side by side."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from rulebinder import audience
from rulebinder.cache import Cache, Step, digest, file_digest
from rulebinder.config.book import BookSettings, read_book_settings
from rulebinder.config.settings import Settings
from rulebinder.document import Document, Line
from rulebinder.errors import source_error
from rulebinder.files import size_of
from rulebinder.model import NO_LINE, Audience, Book, Draft, Dropped, Span, Tag
from rulebinder.readers import Source, read_document
from rulebinder.readers.notes import with_properties
from rulebinder.split import Context, Split, split_document
from rulebinder.split.addresses import with_own_addresses
from rulebinder.split.kinds import kinds_with_stat_lines
from rulebinder.split.tags import key_of
from rulebinder.split.whole_file import title_from_name
from rulebinder.text.names import counted

BYTES_AN_ENTRY = 1000


class SplitBook(NamedTuple):
    book: Book
    drafts: list[Draft]
    notices: list[str]
    secret_names: frozenset[str] = frozenset()
    """What the entries that were left out are called."""
    world_title: str = ""
    """That of the world.json which held the book."""


@dataclass(frozen=True, slots=True)
class _Reading:
    root: Path
    is_vault: bool
    audience: Audience
    texts: Mapping[Path, str]
    context: Context


class _File(NamedTuple):
    path: str
    split: Split
    front_matter: Sequence[Tag]
    withheld: list[Line]
    dropped: list[Dropped]


def split_source(
    source: Source, book: str, settings: Settings, texts: Mapping[Path, str], cache: Cache
) -> SplitBook:
    own = read_book_settings(source.book_file, settings.limits)
    title = own.title or title_from_name(source.name)
    context = Context(book, title, own, is_whole_book=len(source.documents) == 1)
    reading = _Reading(source.root, source.is_vault, settings.audience, texts, context)
    files = _split_files(source.documents, reading, cache)
    drafts = with_own_addresses([draft for file in files for draft in file.split.drafts])
    withheld = {file.path: file.withheld for file in files if file.withheld}
    if not drafts and not withheld:
        is_empty = all(item.reason == "empty file" for file in files for item in file.dropped)
        raise source_error(source.documents[0], 1, "is empty" if is_empty else "holds no entry")
    if settings.audience == "gm":
        whole = _book(source, book, own, files, drafts)
        front_matter = tuple((file.path, tag) for file in files for tag in file.front_matter)
        return SplitBook(replace(whole, front_matter=front_matter), drafts, _dropped_notices(whole))
    shown = audience.public_drafts(drafts, withheld)
    # Even its name would tell on a file that is wholly secret.
    secret = {draft.source.path for draft in drafts} - {draft.source.path for draft in shown}
    files = [file._replace(dropped=[]) if file.path in secret else file for file in files]
    public = _book(source, book, own, files, drafts)
    notices = _secret_notices(book, drafts, files) + _dropped_notices(public)
    return SplitBook(public, shown, notices, audience.secret_names(drafts))


def _split_files(documents: Sequence[Path], reading: _Reading, cache: Cache) -> list[_File]:
    """A document that took a chapter's word for a kind is split again if others know better."""
    book = reading.context.book
    files = dict(zip(documents, cache.run(_step(f"split-{book}", reading), documents), strict=True))
    proofs = Counter[str]()
    for file in files.values():
        proofs.update(file.split.proofs)
    proven = kinds_with_stat_lines(proofs)
    informed = replace(reading, context=replace(reading.context, proven=proven))
    again = [path for path, file in files.items() if file.split.assumed & proven]
    files |= zip(again, cache.run(_step(f"resplit-{book}", informed), again), strict=True)
    return list(files.values())


def _step(name: str, reading: _Reading) -> Step[Path, _File]:
    return Step(name, partial(_split_file, reading), partial(_key, reading), _size, "Splitting")


def _size(file: Path) -> int:
    return size_of(file) // BYTES_AN_ENTRY + 1


def _key(reading: _Reading, file: Path) -> str:
    content = file_digest(file)
    context = reading.context
    book = context.book, context.title, context.is_whole_book, context.proven, context.settings.key
    way = reading.root, reading.is_vault, reading.audience, reading.texts.get(file)
    return content and digest(book, content, way)


def _split_file(reading: _Reading, file: Path) -> _File:
    path = file.relative_to(reading.root).as_posix()
    document = read_document(file, path, reading.texts.get(file), vault=reading.is_vault)
    if document.is_note:
        document = _with_properties(document)
    withheld: list[Line] = []
    if reading.audience == "player":
        document, withheld = audience.without_secret_passages(document)
    split = split_document(document, reading.context)
    for draft in split.drafts if reading.audience == "player" else ():
        audience.refuse_stray_marks(draft, reading.root)
    return _File(path, split, document.front_matter, withheld, sorted(document.dropped))


def _with_properties(note: Document) -> Document:
    """Those that are an entry's tags are not shown."""
    facts = [tag for tag in note.front_matter if not key_of(f"{tag.key}: {tag.value}")]
    return replace(note, blocks=with_properties(note.blocks, facts, note.path))


def _book(
    source: Source, book: str, own: BookSettings, files: list[_File], drafts: list[Draft]
) -> Book:
    return Book(
        id=book,
        title=files[0].split.book_title,
        root=source.root,
        description=own.description,
        credit=own.credit,
        language=own.language,
        limits=own.limits,
        lint=own.lint,
        no_link=own.no_link,
        links_to=own.links_to,
        scene_files=source.scene_files,
        picture_folders=source.picture_folders(),
        kinds=tuple(clues.kind for clues in own.knowledge.clues.values()),
        tagged=any(tag.key in ("Priority", "Keywords") for x in drafts for tag in x.tags),
        dropped=tuple(item for file in files for item in file.dropped),
    )


def _secret_notices(book: str, drafts: list[Draft], files: list[_File]) -> list[str]:
    entries = [
        x.source if x.numbered else Span(x.source.path, NO_LINE, NO_LINE)
        for x in drafts
        if x.secret
    ]
    passages = sum(len(file.withheld) for file in files)
    where = f" ({_places(list(dict.fromkeys(entries)))})" if entries else ""
    counts = [f"{counted(len(entries), 'secret entry')}{where}"] * bool(entries)
    secrets = " and ".join(counts + [counted(passages, "secret passage")] * bool(passages))
    return [f"{book}: left out {secrets}; --audience gm keeps them"] if entries or passages else []


def _dropped_notices(book: Book) -> list[str]:
    spans: dict[str, list[Span]] = {}
    for source, reason in book.dropped:
        spans.setdefault(reason, []).append(source)
    return [
        f"{book.id}: dropped {reason} at {_places(list(dict.fromkeys(found)))}"
        for reason, found in spans.items()
    ]


def _places(spans: list[Span]) -> str:
    shown = [
        path + f":{first}" * bool(first) + f"-{last}" * (last > first)
        for path, first, last in spans[:3]
    ]
    return ", ".join(shown) + (f" and {len(spans) - 3} more" if len(spans) > 3 else "")
