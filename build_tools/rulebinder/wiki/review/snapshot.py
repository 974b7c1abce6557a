"""The books as they stand with their corrections. A document is read again only if it changes."""

import hashlib
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from rulebinder import audience
from rulebinder.corrections import file as corrections_file
from rulebinder.corrections.places import BookText
from rulebinder.model import Book, Correction, Draft, Span, StaleCorrection
from rulebinder.model.document import (
    Block,
    Document,
    Heading,
    Line,
    first_line,
    last_line,
    lines_in,
)
from rulebinder.pipeline import book_sources
from rulebinder.pipeline.books import ReadBook, read_book
from rulebinder.readers import Source, find_sources
from rulebinder.readers.formats import TEXT_SUFFIXES
from rulebinder.support.config.settings import Settings
from rulebinder.support.errors import source_error
from rulebinder.support.files import read_bytes, read_text
from rulebinder.wiki.review.withheld import Withheld, withheld_from

KEY_CHARACTERS = 200
"""About this much of the book, from an entry's start on, makes its key."""


class SourceDocument:
    def __init__(self, file: Path, document: Document, secrets: Sequence[audience.Secret]) -> None:
        self.blocks, self.secrets = document.blocks, secrets
        self.secret_lines: list[Line] = audience.prune(document)[1]
        is_typed = document.numbered and file.suffix.lower() in TEXT_SUFFIXES
        self.typed_lines = read_text(file).split("\n") if is_typed else []
        self._starts = [first_line(block) for block in self.blocks]

    def positions_in(self, span: Span) -> range:
        """Return the positions of the blocks that hold these lines."""
        first = max(bisect_right(self._starts, span.first_line) - 1, 0)
        return range(first, max(bisect_right(self._starts, span.last_line), first + 1))

    def words_from(self, line: int) -> str:
        """They run on past the entry's end, so that no cut or join changes them."""
        words = ""
        for at in range(bisect_left(self._starts, line), len(self.blocks)):
            if len(words) >= KEY_CHARACTERS:
                break
            words += self.blocks[at].text
        return words[:KEY_CHARACTERS]


@dataclass(frozen=True)
class ReviewedBook:
    book: Book
    drafts: Sequence[Draft]
    text: BookText
    documents: Mapping[str, SourceDocument]
    file: Path
    """New corrections go there."""
    corrections: Sequence[Correction]

    @cached_property
    def titles(self) -> dict[tuple[str, int], str]:
        """Each entry's title is under its document and first line."""
        return {(x.source.path, x.source.first_line): x.title for x in self.drafts if not x.is_copy}

    @cached_property
    def copied_lines(self) -> set[tuple[str, int]]:
        """Words on one of these lines would find a copy, and not the entry that holds it."""
        copies = (x for x in self.drafts if x.is_copy)
        return {(x.source.path, line.number) for x in copies for line in lines_in(x.blocks)}

    @cached_property
    def entries(self) -> dict[str, "ReviewedEntry"]:
        in_document: dict[str, list[Draft]] = {}
        for draft in self.drafts:
            in_document.setdefault(draft.source.path, []).append(draft)
        return {x.key: x for path, own in in_document.items() for x in self._entries(path, own)}

    def _entries(self, path: str, drafts: Sequence[Draft]) -> Iterator["ReviewedEntry"]:
        document = self.documents[path]
        keys = [_key(self.book.id, path, *_opening(x, document)) for x in drafts]
        uses, seen = Counter(keys), Counter[tuple[str, int]]()
        withheld = withheld_from(drafts, document.secrets, document.secret_lines)
        above = None
        for key, draft, its_withheld in zip(keys, drafts, withheld, strict=True):
            seen[place := (key, draft.source.first_line)] += 1
            own_key = key if uses[key] == 1 else _key(*place, seen[place])
            yield (entry := ReviewedEntry(own_key, self, draft, above, its_withheld))
            above = above if draft.is_copy else entry


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class ReviewedEntry:
    key: str
    """It comes from the source's words, so it outlasts a new title and edits elsewhere."""
    book: ReviewedBook
    draft: Draft
    above: "ReviewedEntry | None"
    """It is the last whole entry before this one in its file. For a copy, that holds its text."""
    withheld: Sequence[Withheld]

    @property
    def document(self) -> SourceDocument:
        return self.book.documents[self.draft.source.path]

    def cuts(self) -> dict[int, str]:
        """Name each block at which a new entry can start, by its position in the entry."""
        blocks = () if self.draft.is_copy else self.draft.blocks
        return {at: _key(first_line(x), x.text) for at, x in enumerate(blocks) if at}

    def joins_at(self, position: int) -> list[Correction]:
        """Return the corrections that joined this block, and what follows it, to the entry."""
        blocks: Sequence[Block] = self.draft.blocks[position : position + 2]
        end = last_line(blocks[-1] if isinstance(blocks[0], Heading) else blocks[0])
        joins = [x for x in self.draft.corrections if x.join]
        places = zip(
            joins, self.book.text.find([x.at for x in joins]) if joins else (), strict=True
        )
        return [x for x, own in places if own and first_line(blocks[0]) <= own[0].line <= end]


class Snapshot(NamedTuple):
    version: str
    books: Sequence[ReviewedBook]
    entries: Mapping[str, ReviewedEntry]
    lost: Mapping[str, StaleCorrection]


class _OpenBook(NamedTuple):
    read: ReadBook
    documents: Mapping[str, SourceDocument]


class SnapshotReader:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._stamp = ""
        self._open: list[_OpenBook] = []
        self._books: dict[str, ReviewedBook] = {}

    def version(self) -> str:
        """It changes whenever a source or a corrections file does."""
        return _version(self._sources())

    def read(self) -> Snapshot:
        sources = self._sources()
        version, stamp = _version(sources), _stamp(sources)
        if stamp != self._stamp:
            books = book_sources(self._settings).items()
            self._open = [_opened(book, source, self._settings) for book, source in books]
            self._stamp, self._books = stamp, {}
        files = [pair for source in sources for pair in source.corrections]
        reviewed = [self._reviewed(book, files) for book in self._open]
        entries = {key: x for book in reviewed for key, x in book.entries.items()}
        return Snapshot(version, reviewed, entries, _lost(reviewed))

    def _sources(self) -> list[Source]:
        sources = [source for path in self._settings.sources for source in find_sources(path)]
        if stored := next((source for source in sources if source.is_stored), None):
            problem = "has no guesses to review; `rulebinder import` makes it a book to edit"
            raise source_error(stored.documents[0], None, problem)
        return sources

    def _reviewed(
        self, opened: _OpenBook, files: Sequence[tuple[Path, tuple[Path, ...]]]
    ) -> ReviewedBook:
        read, name = opened.read, opened.read.context.book
        documents = set(read.source.documents)
        own = (file for file, scope in files if not documents.isdisjoint(scope))
        corrections = [x for file in own for x in corrections_file.read(file)]
        earlier = self._books.get(name)
        if not earlier or _with_places(earlier.corrections) != _with_places(corrections):
            book, drafts, *_ = read.split(corrections)
            file = _file_for(read.source)
            self._books[name] = ReviewedBook(
                book, drafts, read.text, opened.documents, file, corrections
            )
        return self._books[name]


def _opened(book: str, source: Source, settings: Settings) -> _OpenBook:
    read = read_book(book, source, settings)
    documents = {
        x.document.path: SourceDocument(file, x.document, x.secrets)
        for file, x in zip(source.documents, read.files, strict=True)
    }
    return _OpenBook(read, documents)


def _file_for(source: Source) -> Path:
    first = source.documents[0]
    is_lone = len(source.documents) == 1 and source.own_name == first.stem and not source.book_file
    return corrections_file.path_for(first if is_lone else source.root)


def _with_places(corrections: Sequence[Correction]) -> list[tuple[object, ...]]:
    return [(x, x.file, x.line) for x in corrections]


def _lost(books: Sequence[ReviewedBook]) -> dict[str, StaleCorrection]:
    """Where separate books share a file, a correction is lost only if it is lost in them all."""
    tried = Counter((x.file, x.line) for book in books for x in book.corrections)
    stale = [x for book in books for x in book.book.stale_corrections]
    failed = Counter((x.correction.file, x.correction.line) for x in stale)
    return {
        _key(x.correction.file, x.correction.at): x
        for x in stale
        if failed[place := (x.correction.file, x.correction.line)] >= tried[place]
    }


def _opening(draft: Draft, document: SourceDocument) -> tuple[bool, str]:
    if draft.is_copy:
        return True, " ".join(block.text for block in draft.blocks)
    return False, document.words_from(draft.source.first_line)


def _version(sources: Sequence[Source]) -> str:
    """Two saves of a corrections file may bear the same time, so its content counts."""
    contents = [(file, read_bytes(file)) for x in sources for file, _ in x.corrections]
    return _key(_stamp(sources), contents)


def _stamp(sources: Sequence[Source]) -> str:
    files = [file for x in sources for file in (*x.documents, x.book_file) if file]
    try:
        return _key([(file, (x := file.stat()).st_mtime_ns, x.st_size) for file in files])
    except OSError as error:  # An editor may save a file by deleting it first.
        problem = f"cannot be read: {error.strerror}"
        raise source_error(Path(error.filename), None, problem) from error


def _key(*parts: object) -> str:
    """It starts with a letter, so that no spreadsheet takes it for a number."""
    return f"k{hashlib.sha256(ascii(parts).encode()).hexdigest()[:12]}"
