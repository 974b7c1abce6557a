"""Corrections can tag or hide an entry that came ready-made, but cannot cut it."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from rulebinder.audience import public_text
from rulebinder.corrections.file import read
from rulebinder.corrections.places import BookText, Placed
from rulebinder.corrections.placing import error_at, place, stale_notices
from rulebinder.markup import tags
from rulebinder.model import NO_LINE, Book, Correction, Draft
from rulebinder.model.document import Heading, line_of
from rulebinder.pipeline.books import SplitBook
from rulebinder.split.drafts.addresses import with_free_former_ids, with_lasting_addresses
from rulebinder.support.config.kinds_file import built_in_knowledge
from rulebinder.support.text.names import slug

_NEEDS_DOCUMENTS = "a lorebook or world.json takes no start, join or fields; `import` it first"


def corrected(parts: Sequence[SplitBook], files: Sequence[Path]) -> list[SplitBook]:
    """Correct the game master's edition of the books in one file."""
    corrections = [x for file in files for x in read(file)]
    if unfit := next((x for x in corrections if x.start or x.join or "fields" in x.tags), None):
        raise error_at(unfit, _NEEDS_DOCUMENTS)
    drafts = (draft for part in parts for draft in part.drafts)
    text = BookText({x.id: [Heading(line_of(x.title, NO_LINE), 0), *x.blocks] for x in drafts})
    placed, stale = place(corrections, text)
    done = []
    for part in parts:
        own = [
            _corrected(x, list(map(_meant, placed.get(x.id, ()))), part.book) for x in part.drafts
        ]
        done.append(
            part._replace(drafts=with_free_former_ids(with_lasting_addresses(own, part.drafts)))
        )
    book, notices = done[0].book, [*done[0].notices, *stale_notices(done[0].book.id, stale)]
    book = replace(book, stale_corrections=(*book.stale_corrections, *stale))
    return [done[0]._replace(book=book, notices=notices), *done[1:]]


def _meant(placed: Placed) -> Correction:
    """An entry that a correction only covers is hidden, and takes none of its other tags."""
    correction = placed.correction
    return correction if placed.places else replace(correction, tags={"audience": "gm"})


def _corrected(draft: Draft, corrections: Sequence[Correction], book: Book) -> Draft:
    if not corrections:
        return draft
    # A ready-made entry keeps no marks in its tags, so secret words are left out of both editions.
    own = [x._replace(value=public_text(x.value)) for x in tags.with_corrections((), corrections)]
    stated = {key: value for x in corrections for key, value in x.tags.items()}

    def listed(key: str, otherwise: tuple[str, ...]) -> tuple[str, ...]:
        return tags.listed_values(own, key) if key.lower() in stated else otherwise

    name = stated.get("id", "").rpartition("/")[2] or stated.get("title")
    if named := next((x for x in reversed(corrections) if "kind" in x.tags), None):
        wanted = built_in_knowledge().kind_called(stated["kind"]) or stated["kind"]
        if not (kind := next((x for x in book.kinds if x.name == wanted), None)):
            raise error_at(named, f"no kind is called {wanted!r}")
        draft = draft._replace(kind=kind.name, behaviour=kind.behaviour)
    return draft._replace(
        id=f"{book.id}/{slug(name)}" if name else draft.id,
        title=stated.get("title", draft.title),
        section=listed("Filed-under", draft.section),
        aliases=listed("Aliases", draft.aliases),
        priority=tags.priority_of(stated.get("priority", "")) or draft.priority,
        keywords=listed("Keywords", draft.keywords),
        always=bool(tags.flag_of(stated["always"])) if "always" in stated else draft.always,
        short_briefing=tags.last_value(own, "Briefing") or draft.short_briefing,
        amends=listed("Amends", draft.amends),
        no_link=listed("No-link", draft.no_link),
        secret=draft.secret or any(x.hides for x in corrections),
        origin=draft.origin and draft.origin._replace(is_edited=True),
        inferred=tuple(x for x in draft.inferred if x not in stated),
        former_ids=(
            *draft.former_ids,
            *(tags.former_id(x, book.id) for x in listed("Formerly", ())),
        ),
        corrections=tuple(corrections),
    )
