"""Rules about the text that an engine is sent."""

from collections.abc import Iterator

from rulebinder.lint.finding import Fault
from rulebinder.lint.registry import place_of, rule
from rulebinder.model import World


@rule("error")
def briefing_too_long(world: World) -> Iterator[Fault]:
    for entry in world.entries:
        limit, text = world.book[entry.book].limits.entry_characters, entry.full_briefing or ""
        if len(text) > limit:
            message = f"{entry.title!r} is {len(text):,} characters, and only {limit:,} are sent"
            yield Fault(place_of(world, entry), message, entry)
