"""A world as a lorebook for one engine, with a report of what that engine loses."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from hashlib import blake2b
from typing import Any

from rulebinder.engines import ENGINES
from rulebinder.engines.literal import defused
from rulebinder.engines.lore import (
    PATTERNS,
    RANKS,
    SECONDARY_KEYS,
    Engine,
    Heading,
    Json,
    Lore,
)
from rulebinder.engines.record import Record
from rulebinder.export.losses import Losses
from rulebinder.model import ALWAYS_ON, DISABLED, Entry, Origin, World

_LARGEST_ID = 2**31 - 1


def lorebook(world: World, engine: Engine) -> tuple[Any, list[str]]:
    """Return the file's JSON, and the lines of the report."""
    losses, heading = Losses(engine), _heading(world, engine)
    is_homecoming = _is_homecoming(world, engine)
    records = _kept(world) if is_homecoming else _converted(world, engine, heading, losses)
    if engine.id_key:
        records = list(_with_own_ids(records, engine.id_key))
    report = losses.unchanged(records) if is_homecoming else losses.report(world, records, heading)
    return engine.bind(records, heading), report


def _is_homecoming(world: World, engine: Engine) -> bool:
    """Whether the world is one lorebook, going back to its own engine."""
    sources = (world.books[0].shell, *(entry.origin for entry in world.entries))
    return not world.books[1:] and all(x and x.engine == engine.name for x in sources)


def _kept(world: World) -> list[Json]:
    origins = [entry.origin for entry in world.entries if entry.origin]
    return [dict(x.record) for x in sorted(origins, key=lambda origin: origin.position)]


def _converted(world: World, engine: Engine, heading: Heading, losses: Losses) -> list[Json]:
    ranked = []
    for at, entry in enumerate(world.entries):
        origin = entry.origin
        lore = _imported(entry, origin, engine) if origin else _own(entry, world, losses)
        if origin and origin.engine == engine.name:
            ranked.append((lore.rank, dict(origin.record)))
        elif fitted := _fitted(lore, entry, engine, losses):
            placed = replace(fitted, number=_number(entry.id), listed_at=at)
            ranked.append((lore.rank, engine.write(placed, heading.limits)))
    if engine.lists_by_rank:
        ranked.sort(key=lambda pair: pair[0])
    return [record for _, record in ranked]


def _own(entry: Entry, world: World, losses: Losses) -> Lore:
    text = world.briefing(entry) or ""
    if text != (entry.full_briefing or ""):
        losses.cut.append(entry.title)
    keys = (
        x for key in entry.keywords for x in (key, key.replace("’", "'"), key.replace("'", "’"))
    )
    return Lore(
        title=entry.title,
        text=defused(text),
        keys=tuple(dict.fromkeys(" ".join(key.split()) for key in keys if key.strip())),
        rank=RANKS[entry.priority],
        kind=entry.kind,
    )


def _imported(entry: Entry, origin: Origin, engine: Engine) -> Lore:
    """Its text was written for an engine, so it goes whole, and its macros are meant."""
    source = ENGINES[origin.engine]
    lore = source.lore(Record(origin.record, entry.id), origin.position)
    text = defused(lore.text) if engine.has_macros and not source.has_macros else lore.text
    return replace(lore, title=entry.title, text=text, kind=lore.kind or entry.kind)


def _fitted(lore: Lore, entry: Entry, engine: Engine, losses: Losses) -> Lore | None:
    """Take out what the engine cannot hold. None where what is left could never be sent."""
    if entry.origin:
        losses.note_settings(entry.title, [x for x in lore.settings if x not in engine.carries])
        lore = replace(
            lore,
            always_on=lore.always_on and ALWAYS_ON in engine.carries,
            patterns=lore.patterns if PATTERNS in engine.carries else (),
            secondary=losses.allowed(lore.secondary) if SECONDARY_KEYS in engine.carries else (),
        )
    if len(keys := losses.allowed(lore.keys)) < len(lore.keys):
        lore = replace(lore, keys=keys)
    if lore.disabled and DISABLED not in engine.carries:
        losses.left_out["disabled"].append(entry.title)
    elif entry.origin or (lore.keys and lore.text):  # a lorebook's entry without keys is inert
        return lore
    else:
        losses.left_out["no usable key or text" if entry.keywords else "page-only"].append(
            entry.title
        )
    return None


def _heading(world: World, engine: Engine) -> Heading:
    book = world.books[0] if len(world.books) == 1 else None
    shell = book.shell.values if book and book.shell and book.shell.engine == engine.name else {}
    credit = "\n\n".join(dict.fromkeys(x.credit for x in world.books if x.credit))
    limits = world.strictest_limits({x.book for x in world.entries if x.keywords} or world.book)
    return Heading(world.title, book.description if book else "", credit, limits, shell)


def _number(name: str) -> int:
    return int.from_bytes(blake2b(name.encode(), digest_size=4).digest()) % _LARGEST_ID


def _with_own_ids(records: Sequence[Json], key: str) -> Iterator[Json]:
    """Entries that share an id overwrite each other, and some engines refuse one that is text."""
    taken: set[int] = set()
    for position, record in enumerate(records):
        wanted = record.get(key, position)
        number = wanted if type(wanted) is int else _number(str(wanted))
        while number in taken:
            number = _number(f"{number} {position}")
        taken.add(number)
        yield record if record.get(key) is number else record | {key: number}
