"""Shards are scripts of entries, which previews, the pinned screen and print load on demand."""

import zlib
from collections.abc import Callable

import orjson

from rulebinder.model import Entry, World

ENTRIES_A_SHARD = 64

Body = tuple[str, tuple[str, ...]]
"""An entry's finished HTML comes with the scripts that it needs."""
Shard = dict[int, Entry]
"""A shard holds its entries by their places in reading order."""


def shard_count(world: World) -> int:
    return 1 << (len(world.entries) // ENTRIES_A_SHARD).bit_length()


def shards_of(world: World) -> dict[str, Shard]:
    """Return them by path. A checksum of its id places an entry, as in `reader/entries.js`."""
    shards: list[Shard] = [{} for _ in range(shard_count(world))]
    for order, entry in enumerate(world.entries):
        shards[(zlib.adler32(entry.id.encode()) >> 16) % len(shards)][order] = entry
    return {f"assets/entries/{number}.js": shard for number, shard in enumerate(shards)}


def shard_script(world: World, body: Callable[[str], Body], shard: Shard) -> bytes:
    rows = []
    for order, entry in shard.items():
        kind, book = world.kinds[entry.kind].label, world.book[entry.book].title
        rows.append((entry.id, order, entry.title, kind, book, entry.section[:1], *body(entry.id)))
    return b"Entries.receive(%b);\n" % orjson.dumps(rows)
