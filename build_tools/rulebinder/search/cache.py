"""Keeping a world's Whoosh index between searches."""

from functools import partial

from rulebinder.cache import Cache, Step, digest, file_digest
from rulebinder.config.settings import Settings
from rulebinder.readers import source_files
from rulebinder.search.store import Store, write_store


def open_store(settings: Settings) -> Store:
    cache = settings.cache()
    [files] = cache.run(Step("search", partial(_files, cache), _key, lambda _: 0), [settings])
    return Store(files)


def _files(cache: Cache, settings: Settings) -> dict[str, bytes]:
    from rulebinder.pipeline import compile_world

    return write_store(compile_world(settings, automatic_links=False), cache)


def _key(settings: Settings) -> str:
    files = [file for source in settings.sources for file in source_files(source)]
    contents = list(map(file_digest, files))
    return digest(settings, contents, [x.resolve() for x in files]) if all(contents) else ""
