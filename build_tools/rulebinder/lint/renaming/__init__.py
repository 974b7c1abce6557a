"""This package gives an entry another title, in every file that names it."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

from rulebinder.corrections.placing import file_of
from rulebinder.lint.changes import compare
from rulebinder.lint.finding import Place
from rulebinder.lint.registry import place_of
from rulebinder.lint.renaming.names import check_title, entry_called, mentions_of
from rulebinder.lint.renaming.references import References
from rulebinder.lint.renaming.sources import UNDONE, Sources
from rulebinder.lint.renaming.titles import keep_address, new_file, retitle
from rulebinder.lint.rewriting import rewriting
from rulebinder.model import Entry, World
from rulebinder.pipeline import compile_world
from rulebinder.support.config.settings import Settings
from rulebinder.support.errors import RulebinderError, one_line
from rulebinder.support.text.names import slug


class Renamed(NamedTuple):
    before: Entry
    after: Entry
    files: list[Path]
    """These files were rewritten, and are listed by their present names."""
    moves: Mapping[Path, Path]
    references: int
    """This many links, tags and scenes were rewritten."""
    mentions: list[tuple[Place, str]]
    """The old title is still in each of these lines."""


def rename(settings: Settings, name: str, title: str) -> Renamed:
    """Change every file or none. `settings` are those of the game master's edition."""
    world = compile_world(settings, automatic_links=False)
    entry, title = entry_called(world, name), title.strip()
    check_title(world, entry, title)
    sources = Sources()
    has_heading = retitle(sources, world, entry, title)
    destination = new_file(settings, world, entry, title, has_heading=has_heading)
    moves = {world.file_of(entry): destination} if destination else {}
    if has_heading:
        ids = _new_ids(world, compile_world(settings, automatic_links=False, texts=sources.texts()))
    else:
        is_fixed = any(tag.key == "Id" for tag in entry.tags)
        ids = {} if is_fixed else {entry.id: f"{entry.book}/{slug(title)}"}
    ids = {old: new for old, new in ids.items() if old != new}
    references = References(sources, world, entry, title, ids, destination).rewrite()
    for old in ids:
        keep_address(sources, world, world.entry[old])
    files = sources.changed()
    with rewriting(files, UNDONE, moves):
        result = compile_world(settings, automatic_links=False)
        for faulty, problem in _side_effects(world, result, entry, title, ids):
            raise RulebinderError(f"{place_of(world, faulty)}: {one_line(problem)}; {UNDONE}")
    after = result.entry[ids.get(entry.id, entry.id)]
    written = [moves.get(file, file) for file in files]
    return Renamed(
        entry, after, written, moves, references, mentions_of(entry.title, result, title)
    )


def _new_ids(world: World, retitled: World) -> dict[str, str]:
    """Map each old id to its new one. Renaming a chapter may change the ids in it too."""
    if len(world.entries) != len(retitled.entries):
        raise RulebinderError(f"that title would change how the book is cut into entries; {UNDONE}")
    return {old.id: new.id for old, new in zip(world.entries, retitled.entries, strict=True)}


def _side_effects(
    world: World, result: World, renamed: Entry, title: str, ids: Mapping[str, str]
) -> Iterator[tuple[Entry, str]]:
    """Yield each entry that the rename would harm, and how."""
    if len(result.entries) != len(world.entries):
        yield renamed, "that title would change how the book is cut into entries"
    for entry in world.entries:
        after = result.entry.get(ids.get(entry.id, entry.id))
        if after is None or after.title != (title if entry is renamed else entry.title):
            yield entry, f"the title of {entry.title!r} would not be read as it should"
        elif after.id != entry.id and entry.id not in after.former_ids:
            yield entry, f"{entry.title!r} has no place for a tag that keeps its old address"
        elif [ids.get(x, x) for x in _targets(entry)] != _targets(after):
            yield entry, f"a link in {entry.title!r} would lead elsewhere; change it by hand first"
    for place in sorted(_stale_places(result) - _stale_places(world)):
        yield renamed, f"the correction at {place} would lose its place; change its words first"
    for change in compare(world, result):
        if change.kind in ("revealed", "hidden"):
            yield change.earlier or renamed, "that title would change what is secret"


def _stale_places(world: World) -> set[Place]:
    return {Place(file_of(x), x.line) for book in world.books for x, _ in book.stale_corrections}


def _targets(entry: Entry) -> list[str]:
    return [*entry.targets, *entry.amended]
