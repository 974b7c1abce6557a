"""A world.json becomes books again. Nothing in it is trusted: pages and links are made anew."""

from dataclasses import fields

from rulebinder.audience.for_models import with_bars
from rulebinder.corrections.placing import lost_secret
from rulebinder.markup.bodies import stored_blocks
from rulebinder.markup.tags import former_id
from rulebinder.markup.to_markdown import markdown_of
from rulebinder.model import (
    NO_LINE,
    SECRET_MARK,
    WORLD_VERSION,
    Behaviour,
    Book,
    Draft,
    Dropped,
    Envelope,
    FieldValue,
    Kind,
    Limits,
    Scale,
    Span,
    Stat,
    Tag,
)
from rulebinder.model.document import text_of
from rulebinder.pipeline.books import SplitBook
from rulebinder.pipeline.stored.editions import edition_of
from rulebinder.pipeline.stored.lorebook import keywords_of, origin_of, paragraphs_of, title_of
from rulebinder.readers import Source
from rulebinder.readers.engines import ENGINES
from rulebinder.readers.engines.record import Record, ShapeError
from rulebinder.support.config.kinds_file import built_in_knowledge
from rulebinder.support.config.settings import Settings
from rulebinder.support.text.names import Slugs, slug
from rulebinder.support.values.scales import WORD_LISTS, unit_size


def world_as_books(
    world: Record, source: Source, ids: Slugs, settings: Settings
) -> list[SplitBook]:
    if (version := world.number("version", WORLD_VERSION)) > WORLD_VERSION:
        raise ShapeError(
            f"is world.json version {version}; a newer Rulebinder is needed to read it"
        )
    kinds = {name: clues.kind for name, clues in built_in_knowledge().clues.items()}
    kinds |= {kind.name: kind for kind in map(_kind, world.records("kinds", "kind"))}
    books = {x.text("id"): _book(x, source, ids, kinds) for x in world.records("books", "book")}
    if not books:
        raise world.fault("books", "a list of at least one book")
    drafts: dict[str, list[Draft]] = {book.id: [] for book in books.values()}
    slugs = {book.id: Slugs(["index"]) for book in books.values()}
    for entry in world.records("entries", "entry"):
        if (book := books.get(entry.text("book"))) is None:
            raise entry.fault("book", "the id of a book in this file")
        if entry.text("kind") not in kinds:
            raise entry.fault("kind", "a built-in kind or one in 'kinds'")
        drafts[book.id].append(_draft(entry, kinds[entry.text("kind")], book.id, slugs[book.id]))
    if not any(drafts.values()) and not any(book.envelope for book in books.values()):
        raise world.fault("entries", "a list of at least one entry")
    parts = [
        SplitBook(x, drafts[x.id], [], world_title=world.text("title")) for x in books.values()
    ]
    # A player edition was checked already, and `Audience: player` may have cleared a title.
    is_vetted = world.text("audience") == "player"
    return [edition_of(part, settings.audience, is_vetted=is_vetted) for part in parts]


def _kind(kind: Record) -> Kind:
    name, labels = kind.text("name"), kind.record("fields")
    if slug(name) != name.replace("_", "-"):
        raise kind.fault("name", "lower-case letters, digits and hyphens")
    label = kind.text("label") or name
    named = {field: labels.text(field) for field in labels.values}
    known = built_in_knowledge().clues.get(name)
    behaviour = known.kind.behaviour if known else Behaviour()
    return Kind(name, label, kind.text("plural") or label, named, kind.texts("required"), behaviour)


def _book(book: Record, source: Source, ids: Slugs, kinds: dict[str, Kind]) -> Book:
    limits, envelope = book.record("limits"), book.record("lorebook")
    numbers = [limits.number(x.name, getattr(Limits(), x.name)) for x in fields(Limits)]
    if min(numbers) < 1:
        raise book.fault("limits", "numbers above 0")
    dropped = book.records("dropped", f"{book.place}: dropped span")
    return Book(
        id=ids.claim(book.text("id")),
        title=book.text("title", "id"),
        root=source.root,
        description=book.text("description"),
        credit=book.text("credit"),
        language=book.text("language") or "en",
        limits=Limits(*numbers),
        no_link=book.texts("no_link"),
        links_to=book.texts("links_to") if book.has("links_to") else None,
        tagged=book.flag("tagged", True),
        dropped=tuple(Dropped(_span(x), x.text("reason")) for x in dropped),
        kinds=tuple(kinds.values()),
        scales=tuple(map(_scale, book.records("scales", f"{book.place}: scale"))),
        stale_corrections=lost_secret(source.documents[0]) if book.flag("has_lost_secret") else (),
        scene_files=source.scene_files,
        file=source.documents[0],
        envelope=_envelope(envelope) if envelope.values else None,
    )


def _envelope(envelope: Record) -> Envelope:
    engine = ENGINES.get(envelope.text("engine"))
    folders = [
        origin_of(engine, x.record("values"), x.number("position", 0))[1]
        for x in envelope.records("folders", f"{envelope.place}: folder")
        if engine
    ]
    return Envelope(
        envelope.text("engine"), envelope.record("values").values, folders=tuple(folders)
    )


def _scale(scale: Record) -> Scale:
    given = scale.record("units")
    units = tuple((unit, size) for unit in given.values if (size := unit_size(given.text(unit))))
    if len(units) < len(given.values):
        raise scale.fault("units", "numbers above 0")
    return Scale(scale.text("name"), units, **{key: scale.texts(key) for key in WORD_LISTS})


def _briefing_tag(entry: Record, span: Span) -> tuple[Tag, ...]:
    """Return a `Briefing` tag if the marks in `briefing` show that it is partly secret."""
    typed, short = with_bars(entry.text("briefing")), entry.text("short_briefing")
    has_marks = typed != short and typed.replace(SECRET_MARK, "") == short
    is_partly_secret = short and has_marks and not entry.flag("secret")
    return (Tag("Briefing", typed, span.first_line),) if is_partly_secret else ()


def _draft(entry: Record, kind: Kind, book: str, slugs: Slugs) -> Draft:
    title = entry.text("title")
    if not title:
        raise entry.fault("title", "text")
    markdown = entry.text("markdown") or markdown_of(paragraphs_of(entry.text("text")))[0]
    span, lines = _span(entry), entry.numbers("markdown_lines")
    count = markdown.count("\n") + 1 if markdown else 0
    known_lines = lines if len(lines) == count else (span.first_line,) * count
    priority = entry.number("priority", 0)
    if not 0 <= priority <= 5:
        raise entry.fault("priority", "1 to 5, or null")
    stated, keywords = entry.record("fields"), entry.texts("keywords")
    stats = entry.records("stats", f"{entry.place}: stat")
    draft = Draft(
        id=f"{book}/{slugs.claim(entry.text('id').rpartition('/')[2] or title)}",
        book=book,
        section=entry.texts("section"),
        kind=kind.name,
        behaviour=kind.behaviour,
        title=title,
        source=span,
        blocks=stored_blocks(markdown, known_lines),
        markdown=markdown,
        lines=known_lines,
        aliases=entry.texts("aliases"),
        tags=_briefing_tag(entry, span),
        priority=priority or None,
        keywords=keywords,
        always=entry.flag("always"),
        fields={name: _field(stated, name) for name in stated.values if stated.has(name)},
        stats=tuple([Stat(x.text("label"), x.text("value")) for x in stats]),
        stat_lines=frozenset(entry.numbers("stat_lines") if len(lines) == count else ()),
        short_briefing=entry.text("short_briefing") or None,
        amends=entry.texts("amends"),
        no_link=entry.texts("no_link"),
        secret=entry.flag("secret"),
        has_secret_tags=entry.flag("has_secret_tags"),
        numbered=bool(span.first_line),
        inferred=entry.texts("inferred"),
        former_ids=tuple(former_id(x, book) for x in entry.texts("former_ids")),
    )
    return _with_origin(draft, entry)


def _span(owner: Record) -> Span:
    source = owner.record("source")
    lines = source.number("first_line", NO_LINE), source.number("last_line", NO_LINE)
    return Span(source.text("path") or "world.json", *lines)


def _field(stated: Record, name: str) -> FieldValue:
    value = stated.values[name]
    if isinstance(value, list):
        return list(stated.texts(name))
    return value if isinstance(value, int) else stated.text(name)


def _with_origin(draft: Draft, entry: Record) -> Draft:
    kept = entry.record("lorebook")
    if not (engine := ENGINES.get(kept.text("engine"))):
        return draft
    lore, origin = origin_of(engine, kept.record("values"), kept.number("position", 0))
    priority = kept.number("priority", 0) or None
    then = title_of(lore), text_of(paragraphs_of(origin.text)), keywords_of(lore), priority, None
    now = draft.title, text_of(draft.blocks), draft.keywords, draft.priority, draft.short_briefing
    always = entry.flag("always", lore.always_on)
    is_edited = now != then or always != lore.always_on
    origin = origin._replace(priority=priority, is_edited=is_edited)
    return draft._replace(always=always, origin=origin)
