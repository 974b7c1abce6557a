"""This module joins split documents into one edition of their book."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain
from typing import NamedTuple

from rulebinder.audience.addresses import without_telling_addresses
from rulebinder.audience.entries import public_drafts, secret_names
from rulebinder.audience.notices import doubt_notices, secret_notices
from rulebinder.corrections.placing import (
    refuse_lost_secrets,
    stale_notices,
    uncovered_notices,
)
from rulebinder.markup.tags import BRIEFING_KEYS
from rulebinder.model import (
    Audience,
    Book,
    Correction,
    Draft,
    Kind,
    StaleCorrection,
)
from rulebinder.model.document import Line
from rulebinder.pipeline.books.documents import SplitDocument
from rulebinder.pipeline.books.notices import dropped_notices, unread_notices
from rulebinder.readers import Source
from rulebinder.split import (
    Context,
    drafts_of,
)
from rulebinder.support.config.book import BookSettings
from rulebinder.support.errors import source_error


class SplitBook(NamedTuple):
    book: Book
    drafts: list[Draft]
    notices: list[str]
    secret_names: frozenset[str] = frozenset()
    """The entries that were left out are called by these names."""
    world_title: str = ""
    """This is the title of the world.json that held the book."""


def joined(
    source: Source,
    context: Context,
    files: list[SplitDocument],
    edition: Audience,
    unplaced: Sequence[StaleCorrection],
) -> SplitBook:
    book, own = context.book, context.settings
    stale = (*unplaced, *(x for file in files for x in file.split.stale))
    if edition == "player":
        refuse_lost_secrets(stale)
    drafts = drafts_of([file.split for file in files])
    withheld = {file.path: file.withheld for file in files if file.withheld}
    if not drafts and not withheld:
        is_empty = all(item.reason == "empty file" for file in files for item in file.dropped)
        raise source_error(source.documents[0], 1, "is empty" if is_empty else "holds no entry")
    doubts = tuple(doubt for file in files for doubt in file.doubts)
    unread = unread_notices(book, source.unread, edition) + stale_notices(book, stale)
    if edition == "gm":
        whole = _book(source, book, own, files, drafts, drafts)
        front_matter = tuple((file.path, tag) for file in files for tag in file.front_matter)
        whole = replace(whole, front_matter=front_matter, doubts=doubts, stale_corrections=stale)
        return SplitBook(whole, drafts, dropped_notices(whole) + unread)
    shown = _for_players(drafts, withheld)
    # Even the name of a wholly secret file could give the secret away.
    secret = {draft.source.path for draft in drafts} - {draft.source.path for draft in shown}
    files = [file._replace(dropped=[]) if file.path in secret else file for file in files]
    public = _book(source, book, own, files, drafts, shown)
    notices = secret_notices(book, drafts, sum(map(len, withheld.values())), secret)
    notices += doubt_notices(book, doubts) + uncovered_notices(book, drafts)
    notices += dropped_notices(public) + unread
    return SplitBook(public, shown, notices, secret_names(drafts))


def _for_players(drafts: Sequence[Draft], withheld: dict[str, list[Line]]) -> list[Draft]:
    shown = list(map(without_quotes, public_drafts(drafts, withheld)))
    entries = (f"{x.title} {x.markdown}" for x in drafts if x.secret)
    passages = (line.text for lines in withheld.values() for line in lines)
    return without_telling_addresses(shown, chain(entries, passages))


def without_quotes(draft: Draft) -> Draft:
    """A correction may quote a secret, so only the names of the tags that it sets are kept."""
    bare = (Correction("", tags=dict.fromkeys(x.tags, "")) for x in draft.corrections)
    return draft._replace(corrections=tuple(bare)) if draft.corrections else draft


def _book(
    source: Source,
    book: str,
    own: BookSettings,
    files: list[SplitDocument],
    drafts: list[Draft],
    shown: list[Draft],
) -> Book:
    return Book(
        id=book,
        title=files[0].split.book_title,
        root=source.root,
        description=own.description,
        credit=own.credit,
        language=own.language,
        limits=own.limits,
        lint=own.lint,
        no_link=own.no_link,
        links_to=() if source.stands_alone and own.links_to is None else own.links_to,
        scales=own.scales,
        scene_files=source.scene_files,
        picture_folders=source.picture_folders(),
        kinds=tuple(_with_own_fields(x.kind, files, shown) for x in own.knowledge.clues.values()),
        tagged=any(tag.key in BRIEFING_KEYS for x in drafts for tag in x.tags),
        dropped=tuple(item for file in files for item in file.dropped),
    )


def _with_own_fields(kind: Kind, files: Sequence[SplitDocument], drafts: Sequence[Draft]) -> Kind:
    """Keep only the fields in `drafts`, as a label of secret entries would give them away."""
    own = {k: v for file in files for k, v in file.split.fields.get(kind.name, {}).items()}
    used = {name for x in drafts if x.kind == kind.name for name in x.fields} if own else ()
    return replace(kind, fields={**kind.fields, **{k: v for k, v in own.items() if k in used}})
