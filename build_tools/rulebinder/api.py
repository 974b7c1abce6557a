"""Rulebinder inside another program: load a world, then search it, brief from it or export it."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import cached_property
from os import PathLike
from pathlib import Path

from rulebinder.brief import Briefer, Briefing
from rulebinder.config.settings import load_settings
from rulebinder.errors import RulebinderError
from rulebinder.export.formats import Export, render
from rulebinder.model import Audience, Entry, World
from rulebinder.pipeline import compile_world
from rulebinder.search.indexing import store_files
from rulebinder.search.rank import Hit, search
from rulebinder.search.store import Store
from rulebinder.selection import select
from rulebinder.workers import in_this_process

__all__ = ["Binder", "Briefing", "Entry", "Export", "Hit", "RulebinderError", "load"]


class Binder:
    """A compiled world. It builds its search index and its keyword matcher on first use."""

    def __init__(self, world: World) -> None:
        self.world = world

    @property
    def entries(self) -> Sequence[Entry]:
        return self.world.entries

    def entry(self, id: str) -> Entry:
        return self.world.entry[id]

    def search(self, query: str, limit: int = 10) -> list[Hit]:
        return search(self._store, query, limit).hits

    def brief(self, messages: str | Sequence[str]) -> Briefing:
        """`messages` come oldest first."""
        if not all(isinstance(message, str) for message in messages):
            raise TypeError("each message must be a string")
        return self._briefer.brief([messages] if isinstance(messages, str) else messages)

    def export(self, to: str, *, png: bool = False) -> Export:
        return render(self.world, to, png=png)

    @cached_property
    def _store(self) -> Store:
        with in_this_process():
            return Store(store_files(self.world))

    @cached_property
    def _briefer(self) -> Briefer:
        return Briefer(self.world)


def load(
    source: str | PathLike[str],
    *more: str | PathLike[str],
    audience: Audience = "player",
    books: Collection[str] = (),
    house_rules: Collection[str] = (),
) -> Binder:
    """Compile any sources that the command line takes. A bad one raises `RulebinderError`."""
    if audience not in ("player", "gm"):
        raise RulebinderError(f"the audience is 'player' or 'gm', not {audience!r}")
    settings = load_settings([Path(x) for x in (source, *more)], audience)
    with in_this_process():
        world = compile_world(replace(settings, is_cached=False))
    chosen = ([x] if isinstance(x, str) else x for x in (books, house_rules))
    return Binder(select(world, *chosen))
