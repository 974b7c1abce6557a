"""After a build: how much was guessed, and what to look at first."""

from collections import Counter
from collections.abc import Iterator, Sequence

from rulebinder.errors import shown_path
from rulebinder.model import Entry, World
from rulebinder.text.names import counted, some

LONG_ENTRY, SCRAP = 12_000, 60
"""In characters. A longer entry may hide others, and a shorter one may be a piece of another."""
MOST_SCRAPS = 0.1
MOST_NAMED = 3
_EXPORTS = (".txt", ".text")
_BETTER = "A PDF, Word or HTML copy does better."


def caveats(world: World) -> Iterator[str]:
    entries = world.entries
    guessed = Counter(what for entry in entries for what in entry.inferred)
    shares = [counted(guessed[what], what) for what in ("cut", "title", "kind") if guessed[what]]
    if shares:
        yield f"Guessed, in {counted(len(entries), 'entry')}: {', '.join(shares)}."
    for book in world.books:
        yield from _poor_split(book.id, world.in_book[book.id])
    untagged = [entry for entry in entries if not entry.tags and not entry.origin]
    long = sorted((x for x in untagged if len(x.text) > LONG_ENTRY), key=lambda x: -len(x.text))
    yield from _look(world, "may hold several entries", long)
    yield from _look(world, "had no title", [x for x in untagged if "title" in x.inferred])
    if broken := [(x, link) for x in entries for link in x.broken_links]:
        names = [f"{link.name!r}{_place(world, x, link.line)}" for x, link in broken[:MOST_NAMED]]
        yield f"These links or pictures lead nowhere: {some(names, MOST_NAMED, total=len(broken))}."


def _poor_split(book: str, entries: Sequence[Entry]) -> Iterator[str]:
    exported = [x for x in entries if not x.tags and x.source.path.lower().endswith(_EXPORTS)]
    scraps = [x for x in exported if len(x.text) < SCRAP and x.kind != "item"]
    reflowed = [x for x in exported if not x.numbered]
    if len(scraps) > max(MOST_SCRAPS * len(entries), 20):
        yield (
            f"{book} split poorly: {len(scraps):,} of {len(entries):,} pages are scraps, as "
            f"when an export takes tables apart. {_BETTER}"
        )
    elif reflowed:
        buried = sum(len(x.terms) for x in reflowed if x.kind in ("rule", "setting"))
        inside = f", and {counted(buried, 'named paragraph')} stayed inside other pages"
        yield (
            f"{book} split only in part: it is an export of printed pages, so its columns, tables "
            f"and headings are guesses. Some titles and chapters may be wrong"
            f"{inside * bool(buried)}. {_BETTER}"
        )


def _look(world: World, reason: str, entries: Sequence[Entry]) -> Iterator[str]:
    names = [f"{x.title!r}{_place(world, x, x.source.first_line)}" for x in entries[:MOST_NAMED]]
    if listed := some(names, MOST_NAMED, total=len(entries)):
        yield f"Look first at the pages that {reason}: {listed}."


def _place(world: World, entry: Entry, line: int) -> str:
    return f" ({shown_path(world.file_of(entry))}:{line})" if world.has_lines(entry) else ""
