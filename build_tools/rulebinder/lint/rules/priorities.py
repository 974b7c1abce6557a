"""Rules about the `Priority` tag."""

from collections.abc import Iterator

from rulebinder.lint.finding import Fault
from rulebinder.lint.registry import place_of, rule
from rulebinder.model import World


@rule("error")
def missing_priority(world: World) -> Iterator[Fault]:
    for entry in world.entries:
        if entry.keywords and not any(tag.key == "Priority" for tag in entry.tags):
            message = f"{entry.title!r} has keywords but no Priority; give it one from 1 to 5"
            yield Fault(place_of(world, entry), message, entry)


@rule("error")
def invalid_priority(world: World) -> Iterator[Fault]:
    for entry in world.entries:
        stated = [tag for tag in entry.tags if tag.key == "Priority"]
        if stated and entry.priority is None:
            yield Fault(
                place_of(world, entry, stated[-1].line),
                f"{stated[-1].value!r} is not a priority from 1 to 5",
                entry,
            )


@rule("notice")
def untagged_book(world: World) -> Iterator[Fault]:
    firsts = {entry.book: entry for entry in reversed(world.entries)}
    for book, entry in firsts.items():
        if not world.book[book].tagged:
            yield Fault(
                place_of(world, entry, 1),
                f"no entry of {world.book[book].title!r} has a priority or keywords",
                entry,
            )
