"""Entries as scripts, from which previews, the pinned screen and print take them on demand."""

import zlib
from collections.abc import Iterator, Mapping

import orjson

from rulebinder.model import World

ENTRIES_A_SHARD = 64


def shard_count(world: World) -> int:
    return 1 << (len(world.entries) // ENTRIES_A_SHARD).bit_length()


def shard_scripts(world: World, bodies: Mapping[str, str]) -> Iterator[tuple[str, bytes]]:
    """An entry's shard follows from its id, by a checksum that `reader/entries.js` repeats."""
    shards: list[list[object]] = [[] for _ in range(shard_count(world))]
    for order, entry in enumerate(world.entries):
        kind, book = world.kinds[entry.kind].label, world.book[entry.book].title
        row = entry.id, order, entry.title, kind, book, entry.section[:1], bodies[entry.id]
        shards[(zlib.adler32(entry.id.encode()) >> 16) % len(shards)].append(row)
    for number, rows in enumerate(shards):
        yield f"assets/entries/{number}.js", b"Entries.receive(%b);\n" % orjson.dumps(rows)
