"""After a build, these notices say how much was guessed and what to look at first."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from rulebinder.model import Book, Entry, World
from rulebinder.support.config.kinds_file import built_in_knowledge
from rulebinder.support.errors import shown_path
from rulebinder.support.text.names import counted, fold, some

LONG_ENTRY, SCRAP = 12_000, 60
"""An entry with more characters may hide others, and one with fewer may be a fragment."""
MOST_SCRAPS = 0.1
MOST_NAMED = 3
MOST_LABEL_TITLES = 0.03
FEWEST_LABEL_TITLES = 6
HUGE_ENTRY = 40_000
SHORTEST_CHAPTER = 6000
_EXPORTS = (".txt", ".text")
_BETTER = "A PDF, Word or HTML copy does better."


def caveats(world: World) -> Iterator[str]:
    entries = world.entries
    guessed = Counter(what for entry in entries for what in entry.inferred)
    shares = [counted(guessed[what], what) for what in ("cut", "title", "kind") if guessed[what]]
    if shares:
        yield f"Guessed, in {counted(len(entries), 'entry')}: {', '.join(shares)}."
    for book in world.books:
        own = world.in_book[book.id]
        yield from _poor_split(book.id, own)
        guessed_at = [x for x in own if not x.tags and not x.origin]
        yield from _huge_pages(world, book, guessed_at)
        yield from _chapters_without_their_kind(book, own)
        yield from _labels_as_titles(world, book, guessed_at, len(own))
    untagged = [entry for entry in entries if not entry.tags and not entry.origin]
    long = sorted(
        (x for x in untagged if LONG_ENTRY < len(x.text) <= HUGE_ENTRY), key=lambda x: -len(x.text)
    )
    yield from _look(world, "may hold several entries", long)
    yield from _look(world, "had no title", [x for x in untagged if "title" in x.inferred])
    if broken := [(x, link) for x in entries for link in x.broken_links]:
        names = [f"{link.name!r}{_place(world, x, link.line)}" for x, link in broken[:MOST_NAMED]]
        yield f"These links or pictures lead nowhere: {some(names, MOST_NAMED, total=len(broken))}."


def _poor_split(book: str, entries: Sequence[Entry]) -> Iterator[str]:
    exported = [x for x in entries if not x.tags and x.source.path.lower().endswith(_EXPORTS)]
    scraps = [x for x in exported if len(x.text) < SCRAP and not x.behaviour.is_goods]
    reflowed = [x for x in exported if not x.numbered]
    if len(scraps) > max(MOST_SCRAPS * len(entries), 20):
        yield (
            f"{book} split poorly: {len(scraps):,} of {len(entries):,} pages are scraps, as "
            f"when an export takes tables apart. {_BETTER}"
        )
    elif reflowed:
        buried = sum(len(x.terms) for x in reflowed if x.behaviour.is_prose)
        inside = f", and {counted(buried, 'named paragraph')} stayed inside other pages"
        yield (
            f"{book} split only in part: it is an export of printed pages, so its columns, tables "
            f"and headings are guesses. Some titles and chapters may be wrong"
            f"{inside if buried else ''}. {_BETTER}"
        )


def _huge_pages(world: World, book: Book, entries: Sequence[Entry]) -> Iterator[str]:
    huge = sorted((x for x in entries if len(x.text) > HUGE_ENTRY), key=lambda x: -len(x.text))
    if huge:
        size = f"{len(huge[0].text):,} characters"
        yield f"{book.id} split poorly: up to {size} stayed on one page, at {_named(world, huge)}."


def _chapters_without_their_kind(book: Book, entries: Sequence[Entry]) -> Iterator[str]:
    """A long chapter called "Bestiary" should have given the book some monsters."""
    knowledge, found = built_in_knowledge(), {entry.kind for entry in entries}
    lengths = defaultdict[str, int](int)
    for entry in entries:
        for title in {book.title, *entry.section, entry.title} if "kind" in entry.inferred else ():
            lengths[title] += len(entry.text)
    chapters = Counter({x: length for x, length in lengths.items() if length > SHORTEST_CHAPTER})
    for title, _ in chapters.most_common():
        kind = knowledge.listed_kind(title)
        if kind and kind not in found and knowledge.is_record(kind):
            found.add(kind)
            plural = knowledge.clues[kind].kind.plural.lower()
            yield f"{book.id} may have split poorly: {title!r} gave it no {plural}."


def _labels_as_titles(
    world: World, book: Book, entries: Sequence[Entry], total: int
) -> Iterator[str]:
    """A title such as "Hit Points" that recurs was a line of each stat block."""
    knowledge = built_in_knowledge()
    labels = knowledge.labels | knowledge.words["parts"]
    titles = [fold(entry.title).rstrip(":") for entry in entries]
    repeated = {x for x, uses in Counter(filter(labels.__contains__, titles)).items() if uses > 2}
    titled = [x for x, title in zip(entries, titles, strict=True) if title in repeated]
    if len(titled) >= max(FEWEST_LABEL_TITLES, MOST_LABEL_TITLES * total):
        pages = f"{len(titled):,} pages are titled by a label of a stat block"
        yield f"{book.id} split poorly: {pages}, as are {_named(world, titled)}."


def _look(world: World, reason: str, entries: Sequence[Entry]) -> Iterator[str]:
    if entries:
        yield f"Look first at the pages that {reason}: {_named(world, entries)}."


def _named(world: World, entries: Sequence[Entry]) -> str:
    names = [f"{x.title!r}{_place(world, x, x.source.first_line)}" for x in entries[:MOST_NAMED]]
    return some(names, MOST_NAMED, total=len(entries))


def _place(world: World, entry: Entry, line: int) -> str:
    return f" ({shown_path(world.file_of(entry))}:{line})" if world.has_lines(entry) else ""
