"""This module writes the compiled world as world.json, which `world.schema.json` describes."""

from collections.abc import Iterator, Mapping
from dataclasses import asdict
from functools import lru_cache
from pathlib import Path

from rulebinder.audience.for_models import marked_briefing
from rulebinder.export.seal import sealed_json
from rulebinder.model import (
    NO_LINE,
    WORLD_FORMAT,
    WORLD_VERSION,
    Book,
    Entry,
    Envelope,
    FieldValue,
    Kind,
    Origin,
    Scale,
    Span,
    World,
)
from rulebinder.support.text.terminal import indented_json
from rulebinder.support.values import NO_SCALE, values_of
from rulebinder.support.values.scales import scales_by_field

SCHEMA_FILE = Path(__file__).with_name("world.schema.json")
ENTRIES_A_PART = 200
_LIST_OPEN, _LIST_CLOSE = b'{\n  "entries": [', b"\n  ]\n}"


def world_json(world: World) -> Iterator[bytes]:
    """Yield UTF-8 JSON that depends on nothing but the sources: no date and no absolute path.

    It comes in parts, since a large world's would outweigh the world itself in memory.
    """
    return sealed_json(_parts(world))


def _parts(world: World) -> Iterator[bytes]:
    kinds_in_use = {entry.kind for entry in world.entries}
    head = {
        "format": WORLD_FORMAT,
        "version": WORLD_VERSION,
        "title": world.title,
        "audience": world.audience,
        "books": [_book(book) for book in world.books],
        "kinds": [_kind(kind) for kind in world.kinds.values() if kind.name in kinds_in_use],
        "entries": [],
    }
    yield indented_json(head, "the world").removesuffix(b"]\n}")
    values = _Values(scales_by_field(world.books))
    for start in range(0, len(world.entries), ENTRIES_A_PART):
        entries = [_entry(x, world, values) for x in world.entries[start : start + ENTRIES_A_PART]]
        if start:
            yield b","
        yield indented_json({"entries": entries}, "the world")[len(_LIST_OPEN) : -len(_LIST_CLOSE)]
    yield _LIST_CLOSE + b"\n"


def _book(book: Book) -> dict[str, object]:
    return {
        "id": book.id,
        "title": book.title,
        "description": book.description,
        "credit": book.credit,
        "language": book.language,
        "limits": asdict(book.limits),
        "no_link": book.no_link,
        "links_to": book.links_to,
        "scales": [scale._asdict() | {"units": dict(scale.units)} for scale in book.scales],
        "tagged": book.tagged,
        "has_lost_secret": any(x.correction.hides for x in book.stale_corrections),
        "lorebook": book.envelope and _envelope(book.envelope),
        "dropped": [{"source": _span(span), "reason": reason} for span, reason in book.dropped],
    }


def _kind(kind: Kind) -> dict[str, object]:
    return {
        "name": kind.name,
        "label": kind.label,
        "plural": kind.plural,
        "fields": dict(kind.fields),
        "required": kind.required,
    }


def _entry(entry: Entry, world: World, values: "_Values") -> dict[str, object]:
    numbered = entry.numbered
    return {
        "id": entry.id,
        "book": entry.book,
        "section": entry.section,
        "kind": entry.kind,
        "title": entry.title,
        "aliases": entry.aliases,
        "priority": entry.priority,
        "keywords": entry.keywords,
        "always": entry.always,
        "secret": entry.secret,
        "has_secret_tags": entry.has_secret_tags,
        "fields": dict(entry.fields),
        "values": values.of_fields(entry.fields),
        "stats": [{"label": label, "value": value} for label, value in entry.stats],
        "markdown": entry.markdown,
        "text": entry.text,
        "briefing": (sent := world.briefing(entry)) and marked_briefing(entry, sent),
        "short_briefing": entry.short_briefing,
        "url": entry.url,
        "source": _span(entry.source if numbered else Span(entry.source.path, NO_LINE, NO_LINE)),
        "markdown_lines": entry.lines if all(entry.lines[:1]) else None,
        "stat_lines": sorted(entry.stat_lines),
        "terms": [
            {"name": x.name, "anchor": x.anchor, "line": x.line if numbered else None}
            for x in entry.terms
        ],
        "links": [
            {"text": text, "target": target, "line": line if numbered else None, "anchor": anchor}
            for text, target, line, anchor in entry.links
        ],
        "no_link": entry.no_link,
        "amends": entry.amends,
        "amended": entry.amended,
        "inferred": entry.inferred,
        "former_ids": entry.former_ids,
        "lorebook": entry.origin and _origin(entry.origin),
    }


class _Values:
    """Most fields' texts repeat, so each is read once."""

    def __init__(self, scales: Mapping[str, Scale]) -> None:
        self._scales, self._read_text = scales, lru_cache(8192)(self._read)

    def of_fields(self, fields: Mapping[str, FieldValue]) -> dict[str, object]:
        return {
            name: self._read_text(name, x) if isinstance(x, str) else self._read(name, x)
            for name, x in fields.items()
        }

    def _read(self, name: str, stated: FieldValue) -> list[dict[str, object]]:
        return [value._asdict() for value in values_of(stated, self._scales.get(name, NO_SCALE))]


def _span(span: Span) -> dict[str, object]:
    path, first, last = span
    return {"path": path, "first_line": first or None, "last_line": last or None}


def _envelope(envelope: Envelope) -> dict[str, object]:
    folders = list(map(_origin, envelope.folders))
    return {"engine": envelope.engine, "values": envelope.values, "folders": folders}


def _origin(origin: Origin) -> dict[str, object]:
    return {
        "engine": origin.engine,
        "position": origin.position,
        "priority": origin.priority,
        "values": origin.record,
    }
