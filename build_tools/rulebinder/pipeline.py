"""The compiler: read, withhold secrets, split, link. Every command starts here."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

from rulebinder import audience
from rulebinder.config.book import read_book_settings
from rulebinder.config.settings import Settings
from rulebinder.document import Line
from rulebinder.errors import source_error
from rulebinder.link import link_entries
from rulebinder.model import Book, Draft, Kind, Span, World
from rulebinder.readers import Source, find_sources, read_document
from rulebinder.split import split_book
from rulebinder.suggest import with_suggestions
from rulebinder.text.names import Slugs, counted

SITE_FOLDERS = ("assets", "kinds", "search")


@dataclass(slots=True)
class _SplitBook:
    book: Book
    drafts: list[Draft]
    kinds: dict[str, Kind]
    notices: list[str] = field(default_factory=list)


def compile_world(
    settings: Settings, *, automatic_links: bool = True, texts: Mapping[Path, str] | None = None
) -> World:
    """Without `automatic_links`, only the links that editors wrote are made, which is quicker.

    `texts` stand in for what some documents hold on disk.
    """
    found = (source for path in settings.sources for source in find_sources(path))
    sources = {tuple(file.resolve() for file in x.documents): x for x in found}.values()
    ids = Slugs(SITE_FOLDERS)
    parts = [_split(source, ids.claim(source.name), settings, texts or {}) for source in sources]
    books = tuple(part.book for part in parts if part.drafts)
    if not books:
        raise source_error(settings.sources[0], None, "is all secret; use --audience gm")
    drafts = [draft for part in parts for draft in part.drafts]
    return World(
        title=settings.title or (books[0].title if len(books) == 1 else "Rule books"),
        audience=settings.audience,
        books=books,
        entries=with_suggestions(books, link_entries(books, drafts, automatic=automatic_links)),
        kinds=_merged_kinds(parts),
        notices=tuple(notice for part in parts for notice in part.notices),
    )


def _split(
    source: Source, book_id: str, settings: Settings, texts: Mapping[Path, str]
) -> _SplitBook:
    own = read_book_settings(source.book_file, settings.limits)
    documents = [
        read_document(x, x.relative_to(source.root).as_posix(), texts.get(x))
        for x in source.documents
    ]
    if not any(document.blocks or document.front_matter for document in documents):
        raise source_error(source.documents[0], 1, "is empty")
    withheld: dict[str, list[Line]] = {}
    if settings.audience == "player":
        for position, document in enumerate(documents):
            documents[position], withheld[document.path] = audience.without_secret_passages(
                document
            )
    title, drafts = split_book(book_id, source.name, documents, own)
    if not drafts and not any(withheld.values()):
        raise source_error(source.documents[0], 1, "holds no text to make an entry of")
    shown = drafts
    if settings.audience == "player":
        shown = audience.public_drafts(drafts, withheld, source.root)
    # Even its name would tell on a file that is wholly secret.
    secret_files = {x.source.path for x in drafts} - {x.source.path for x in shown}
    book = Book(
        id=book_id,
        title=title,
        root=source.root,
        description=own.description,
        credit=own.credit,
        language=own.language,
        limits=own.limits,
        no_link=own.no_link,
        scene_files=source.scene_files,
        kinds=tuple(clues.kind for clues in own.knowledge.clues.values()),
        front_matter=tuple(
            (x.path, tag) for x in documents if settings.audience == "gm" for tag in x.front_matter
        ),
        tagged=any(tag.key in ("Priority", "Keywords") for x in drafts for tag in x.tags),
        dropped=tuple(
            item for x in documents if x.path not in secret_files for item in sorted(x.dropped)
        ),
    )
    kinds = {kind.name: kind for kind in book.kinds}
    hidden = [x.source for x in drafts if x.secret] if settings.audience == "player" else []
    return _SplitBook(book, shown, kinds, _notices(book, hidden, sum(map(len, withheld.values()))))


def _notices(book: Book, entries: list[Span], passages: int) -> list[str]:
    notices = []
    if entries or passages:
        where = f" ({_places(entries)})" if entries else ""
        secrets = f"{counted(len(entries), 'secret entry')}{where}"
        secrets += f" and {counted(passages, 'secret passage')}"
        notices.append(f"{book.id}: left out {secrets}; --audience gm keeps them")
    for reason in dict.fromkeys(item.reason for item in book.dropped):
        spans = [item.source for item in book.dropped if item.reason == reason]
        notices.append(f"{book.id}: dropped {reason} at {_places(spans)}")
    return notices


def _places(spans: list[Span]) -> str:
    shown = [f"{path}:{first}" + f"-{last}" * (last > first) for path, first, last in spans[:3]]
    return ", ".join(shown) + (f" and {len(spans) - 3} more" if len(spans) > 3 else "")


def _merged_kinds(parts: list[_SplitBook]) -> dict[str, Kind]:
    """Where books extend the same kind, the world's has the fields of all of them."""
    kinds: dict[str, Kind] = {}
    for part in parts:
        for name, kind in part.kinds.items():
            earlier = kinds.get(name, kind)
            kinds[name] = replace(earlier, fields={**kind.fields, **earlier.fields})
    return kinds
