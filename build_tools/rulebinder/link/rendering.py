"""Drafts are rendered in batches. A batch is cached until one of its drafts changes."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from functools import partial
from operator import attrgetter
from typing import NamedTuple

from msgspec import msgpack
from msgspec.structs import astuple

from rulebinder.link.inputs import EntryInput, input_of
from rulebinder.link.matcher import key_of
from rulebinder.link.target import Target, target_of
from rulebinder.markup.body import PICTURES, Body, Range
from rulebinder.markup.render import render as render_blocks
from rulebinder.model import Book, Draft, Entry, Term
from rulebinder.support.cache import NO_CACHE, Cache, Step, batch_edges, digest

USUAL_BATCH = 96
_BODY = msgpack.Decoder(Body)

Stamp = tuple[str, str]
"""A stamp holds a target's digest, and the keys of its names, one on each line."""


class Batch(NamedTuple):
    start: int
    """This is the position of its first draft among all."""
    drafts: Sequence[Draft]
    inputs: Sequence[EntryInput]
    key: str

    def size(self) -> int:
        return len(self.inputs)


class Parsed(NamedTuple):
    """This holds what rendering found in one batch. Most lists have one item for each draft."""

    texts: list[str]
    terms: list[tuple[tuple[str, str, int], ...]]
    """Each is a name, an anchor and a row."""
    secrets: list[tuple[Range, ...]]
    targets: list[Target]
    stamps: list[Stamp]
    italics: Counter[tuple[str, str]]
    """This counts how often each book sets each key in italics."""
    has_pictures: bool
    with_requests: list[int]
    """The entries in these places have a written link or an `Amends` tag, which may name any."""
    packed_bodies: list[bytes]
    """After an edit linking unpacks only a few. They lack their texts, which are held above."""

    def body(self, at: int) -> Body:
        return _BODY.decode(self.packed_bodies[at])._replace(text=self.texts[at])


class Rendering(NamedTuple):
    books: Sequence[Book]
    entries: list[Entry]
    """These have their text and terms, but no HTML or links yet."""
    batches: list[tuple[Batch, Parsed]]


def render(books: Sequence[Book], drafts: Sequence[Draft], cache: Cache = NO_CACHE) -> Rendering:
    ids = {book.id for book in books}
    batches = list(_batches(drafts, ids, cache))
    step = Step("render", partial(_parse, ids), attrgetter("key"), Batch.size, "Rendering")
    parsed = cache.run(step, batches)
    pairs = list(zip(batches, parsed, strict=True))
    entries = [
        y for batch, x in pairs for y in map(_entry, batch.drafts, x.texts, x.terms, x.secrets)
    ]
    return Rendering(books, entries, pairs)


def _batches(drafts: Sequence[Draft], book_ids: Collection[str], cache: Cache) -> Iterator[Batch]:
    for start, end in batch_edges([draft.id for draft in drafts], USUAL_BATCH):
        own = list(map(input_of, drafts[start:end]))
        key = digest(book_ids, own) if cache.folder else ""
        yield Batch(start, drafts[start:end], own, key)


def _parse(book_ids: Collection[str], batch: Batch) -> Parsed:
    parsed = Parsed(
        texts=[],
        terms=[],
        secrets=[],
        targets=[],
        stamps=[],
        italics=Counter(),
        has_pictures=False,
        with_requests=[],
        packed_bodies=[],
    )
    italics, has_pictures = [], False
    for at, (draft, given) in enumerate(zip(batch.drafts, batch.inputs, strict=True)):
        body = render_blocks(draft.blocks, draft.stat_lines, book_ids, draft.source.first_line)
        target = target_of(given, body)
        parsed.texts.append(body.text)
        parsed.terms.append(tuple([(*term,) for term in body.terms]))
        parsed.secrets.append(tuple(body.secrets))
        parsed.targets.append(target)
        parsed.stamps.append((digest(target) if batch.key else "", "\n".join(sorted(target.names))))
        parsed.packed_bodies.append(msgpack.encode(body._replace(text="")))
        for start, end in body.italics.items():
            italics.append((given.book, key_of(body.text[start:end])))
        if given.amends or body.references:
            parsed.with_requests.append(at)
            has_pictures |= any(x.wants in PICTURES for x in body.references)
    parsed.italics.update(italics)
    return parsed._replace(has_pictures=has_pictures)


def _entry(
    draft: Draft, text: str, terms: Sequence[tuple[str, str, int]], secrets: tuple[Range, ...]
) -> Entry:
    """An imported entry keeps its very own text until it is edited."""
    top = draft.source.first_line
    return Entry(  # type: ignore[misc]
        *astuple(draft),
        text=draft.origin.text if draft.origin and not draft.origin.is_edited else text,
        terms=tuple([Term(name, anchor, top + row) for name, anchor, row in terms]),
        secret_spans=secrets,
    )
