"""Parsing drafts in batches, each of which is kept until one of its drafts changes."""

import pickle
import unicodedata
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from functools import partial
from operator import attrgetter
from typing import NamedTuple

from rulebinder.cache import NO_CACHE, Cache, Step, batch_edges, digest
from rulebinder.link.face import Face, face_of
from rulebinder.link.matcher import key_of
from rulebinder.markup.blocks import parse_body
from rulebinder.markup.body import PICTURES, Body
from rulebinder.model import Book, Draft, Entry, Term

USUAL_BATCH = 64


class Batch(NamedTuple):
    start: int
    """The position of its first draft among all."""
    drafts: Sequence[Draft]
    key: str

    def size(self) -> int:
        return len(self.drafts)


class Parsed(NamedTuple):
    """What a batch's Markdown holds."""

    texts: list[str]
    terms: list[tuple[Term, ...]]
    faces: list[Face]
    faces_key: str
    italics: Counter[tuple[str, str]]
    """How often each book sets each key in italics."""
    has_pictures: bool
    packed_bodies: list[bytes]
    """Only the process that links the batch needs them, and as objects they are far larger."""

    def take_bodies(self) -> list[Body]:
        return pickle.loads(self.packed_bodies.pop())  # type: ignore[no-any-return]


class Rendering(NamedTuple):
    books: Sequence[Book]
    entries: tuple[Entry, ...]
    """They have their text and terms, and as yet no HTML or links."""
    batches: list[tuple[Batch, Parsed]]


def render(books: Sequence[Book], drafts: Sequence[Draft], cache: Cache = NO_CACHE) -> Rendering:
    ids = {book.id for book in books}
    batches = list(_batches(drafts, ids, cache))
    step = Step("render", partial(_parse, ids), attrgetter("key"), Batch.size, "Rendering")
    done = list(zip(batches, cache.run(step, batches), strict=True))
    entries = (x for batch, own in done for x in map(_entry, batch.drafts, own.texts, own.terms))
    return Rendering(books, tuple(entries), done)


def _batches(drafts: Sequence[Draft], book_ids: Collection[str], cache: Cache) -> Iterator[Batch]:
    for start, end in batch_edges([draft.id for draft in drafts], USUAL_BATCH):
        own = drafts[start:end]
        yield Batch(start, own, digest(book_ids, own) if cache.folder else "")


def _parse(book_ids: Collection[str], batch: Batch) -> Parsed:
    bodies = [parse_body(x.markdown, x.lines, x.stat_lines, book_ids) for x in batch.drafts]
    faces = list(map(face_of, batch.drafts, bodies))
    return Parsed(
        texts=[unicodedata.normalize("NFC", body.text) for body in bodies],
        terms=[tuple(body.terms) for body in bodies],
        faces=faces,
        faces_key=digest(faces) if batch.key else "",
        italics=Counter(
            (draft.book, key_of(body.text[start:end]))
            for draft, body in zip(batch.drafts, bodies, strict=True)
            for start, end in body.italics.items()
        ),
        has_pictures=any(x.wants in PICTURES for body in bodies for x in body.references),
        packed_bodies=[pickle.dumps(bodies, pickle.HIGHEST_PROTOCOL)],
    )


def _entry(draft: Draft, text: str, terms: tuple[Term, ...]) -> Entry:
    if draft.origin and not draft.origin.is_edited:
        text = draft.origin.text
    return Entry(*draft.values(), text=text, terms=terms)  # type: ignore[misc]
