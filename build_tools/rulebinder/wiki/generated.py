"""The files that we add to MkDocs' site are written all at once, or made when asked for."""

from collections.abc import Callable, Mapping
from functools import cached_property, partial
from urllib.parse import unquote

from rulebinder.export.world import SCHEMA_FILE, world_json
from rulebinder.model import Entry, World
from rulebinder.support.cache import Cache, digest
from rulebinder.support.files import content_of
from rulebinder.support.staging import StagingWriter
from rulebinder.support.workers import run_jobs
from rulebinder.wiki import downloads, search_index
from rulebinder.wiki.offline import Checksums, write_files
from rulebinder.wiki.site_map import DOWNLOADS, entry_at
from rulebinder.wiki.unchanged import PageKeys

WORLD_FILE = "world.json"
WORLD_SCHEMA_FILE = "world.schema.json"
FILES_A_JOB = 100
STEP = "pages"

Makers = Mapping[str, Callable[[], bytes]]
"""A file's path in the site leads to the function that makes it."""
Written = dict[str, tuple[str, int]]
"""A file's path in the site leads to its key, which may be empty, and its checksum."""


class Generated:
    def __init__(
        self,
        world: World,
        entry_page: Callable[[Entry], bytes],
        others: Makers,
        cache: Cache,
        index_files: search_index.IndexFiles,
    ) -> None:
        self._world, self._entry_page, self._cache = world, entry_page, cache
        self._index_files = index_files
        images = (image for entry in world.entries for image in entry.images)
        self._makers: Makers = {
            **others,
            WORLD_SCHEMA_FILE: SCHEMA_FILE.read_bytes,
            **{unquote(url): partial(content_of, source) for source, url in images},
        }

    def write(self, writer: StagingWriter, keys: PageKeys) -> Checksums:
        world = self._world
        # The page of downloads reports on each export, so one process makes them all.
        exports = [DOWNLOADS, *(x for x in self._makers if x.startswith(downloads.FOLDER))]
        taken = {*keys.shards, *exports}
        others = [name for name in self._makers if name not in taken]
        name = digest(STEP)
        self._cache.keep_only(STEP, {name})
        earlier: Written = self._cache.load(STEP, name) or {}
        jobs = [partial(self._write, writer, names) for names in [exports, *_parts(others)]]
        jobs += [partial(self._write_shard, writer, keys, earlier, path) for path in keys.shards]
        # A helper starts on these once the index is made, so fewer processes copy the whole world.
        jobs += [partial(_write_world, world, writer), partial(self._write_index, writer)]
        written: Written = {}
        for done in run_jobs(jobs, len(world.entries), "Writing"):
            written |= done
        self._cache.save(STEP, name, written)
        return {path: checksum for path, (_, checksum) in written.items()}

    def get(self, name: str) -> bytes | None:
        if name == WORLD_FILE:
            return b"".join(world_json(self._world))
        if search_index.has_file(name):
            return self._index.get(name)
        return self._make(name) if name in self._makers or entry_at(self._world, name) else None

    def _make(self, name: str) -> bytes:
        entry = entry_at(self._world, name)
        return self._entry_page(entry) if entry else self._makers[name]()

    @cached_property
    def _index(self) -> dict[str, bytes]:
        return dict(self._index_files())

    def _write_shard(
        self, writer: StagingWriter, keys: PageKeys, earlier: Written, shard: str
    ) -> Written:
        """Write a shard and its entries' pages, apart from those that the site has already."""
        own_keys = {shard: keys.of_shard(shard)}
        own_keys |= {entry.url: keys.of_page(entry) for entry in keys.shards[shard].values()}
        written: Written = {}
        for name in own_keys.keys() & earlier.keys():
            key, checksum = earlier[name]
            # The site's own file is read, so one that was changed or lost is written again.
            if key and key == own_keys[name] and writer.site_holds(name, checksum):
                written[name] = key, checksum
        # Making them all before writing any keeps each step in the processor's cache.
        changed = [(name, self._make(name)) for name in own_keys if name not in written]
        return written | {x: (own_keys[x], y) for x, y in write_files(writer, changed).items()}

    def _write(self, writer: StagingWriter, names: list[str]) -> Written:
        return _without_keys(write_files(writer, ((name, self._make(name)) for name in names)))

    def _write_index(self, writer: StagingWriter) -> Written:
        return _without_keys(write_files(writer, self._index_files()))


def _without_keys(checksums: Checksums) -> Written:
    return {name: ("", checksum) for name, checksum in checksums.items()}


def _parts(names: list[str]) -> list[list[str]]:
    return [names[at : at + FILES_A_JOB] for at in range(0, len(names), FILES_A_JOB)]


def _write_world(world: World, writer: StagingWriter) -> Written:
    writer.write_parts(WORLD_FILE, world_json(world))
    return {}
