"""Rules about the `Priority` tag."""

from collections.abc import Iterator

from rulebinder.lint.registry import rule
from rulebinder.model import Entry, World


@rule("error")
def missing_priority(world: World) -> Iterator[tuple[Entry, int, str]]:
    for entry in world.entries:
        if entry.keywords and not any(tag.key == "Priority" for tag in entry.tags):
            message = f"{entry.title!r} has keywords but no Priority; give it one from 1 to 5"
            yield entry, entry.source.first_line, message


@rule("error")
def invalid_priority(world: World) -> Iterator[tuple[Entry, int, str]]:
    for entry in world.entries:
        stated = [tag for tag in entry.tags if tag.key == "Priority"]
        if stated and entry.priority is None:
            yield entry, stated[-1].line, f"{stated[-1].value!r} is not a priority from 1 to 5"


@rule("notice")
def untagged_book(world: World) -> Iterator[tuple[Entry, int, str]]:
    firsts = {entry.book: entry for entry in reversed(world.entries)}
    for book, entry in firsts.items():
        if not world.book[book].tagged:
            yield entry, 1, f"no entry of {world.book[book].title!r} has a priority or keywords"
