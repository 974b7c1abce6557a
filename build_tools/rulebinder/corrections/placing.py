"""Giving each correction to the document that holds its words."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from rulebinder.corrections.places import BookText, Place, Placed
from rulebinder.model import Correction, Draft, StaleCorrection
from rulebinder.support.errors import SourceError, shown_path, source_error
from rulebinder.support.text.names import counted, some

NO_PLACE = "the words of this correction are no longer in the book"
SEVERAL_PLACES = "the words of this correction fit more than one place"
LOST_COVER = "some words under 'covers' of this correction are no longer in the book"


def place(
    corrections: Sequence[Correction], text: BookText
) -> tuple[Mapping[str, list[Placed]], list[StaleCorrection]]:
    """Return the corrections of each document, and those that belong to none."""
    ordinary = iter(_own_places([x for x in corrections if not x.hides], text))
    anchors = [words for x in corrections if x.hides for words in (x.at, *x.covers)]
    secret = iter(text.find(anchors, wary=True))
    placed, stale = defaultdict[str, list[Placed]](list), []
    for correction in corrections:
        places = next(secret if correction.hides else ordinary)
        covers = [next(secret) for _ in correction.covers]
        covered = [x for found in covers for x in found]
        if len(documents := _by_document(places)) != 1:
            stale.append(StaleCorrection(correction, SEVERAL_PLACES if places else NO_PLACE))
            covered, documents = covered + places if correction.hides else [], {}
        elif not all(covers):
            stale.append(StaleCorrection(correction, LOST_COVER))
        also = _by_document(covered)
        for name in documents | also:
            placed[name].append(Placed(correction, documents.get(name, ()), also.get(name, ())))
    return placed, stale


def _own_places(corrections: Sequence[Correction], text: BookText) -> list[list[Place]]:
    """The title of a deleted entry must not pass to a like one that has a title of its own."""
    found = text.find([x.at for x in corrections])
    titled = [own for x, own in zip(corrections, found, strict=True) if "title" in x.tags]
    taken = {(x.document, x.at, x.line) for own in titled for x in own if x.is_exact}
    for own in titled:
        own[:] = [x for x in own if x.is_exact or (x.document, x.at, x.line) not in taken]
    return found


def file_of(correction: Correction) -> Path:
    """One that is only being tried has not been read from a file."""
    return correction.file or Path("corrections.yml")


def error_at(correction: Correction, problem: str) -> SourceError:
    return source_error(file_of(correction), correction.line or None, problem)


def refuse_lost_secrets(stale: Iterable[StaleCorrection]) -> None:
    """The secret may still be in the book, in other words, and nothing would hide it."""
    for correction, problem in stale:
        if correction.hides:
            advice = "give it words that the secret has now, or delete it if the secret is gone"
            raise error_at(
                correction, f"{problem}, and it hid a secret, so nothing was written; {advice}"
            )


def lost_secret(world_file: Path) -> tuple[StaleCorrection]:
    """It stands for the stale correction of the book from which a world.json was exported."""
    problem = "this was exported while a correction of its book found no place"
    return (StaleCorrection(Correction("", tags={"audience": "gm"}, file=world_file), problem),)


def stale_notices(book: str, stale: Sequence[StaleCorrection]) -> list[str]:
    notice = f"{book}: could not apply {_listed([x.correction for x in stale])}"
    return [f"{notice}; `rulebinder lint` says why"] if stale else []


def uncovered_notices(book: str, drafts: Iterable[Draft]) -> list[str]:
    """Without a heading or `covers`, nothing records how far a secret reaches today."""
    uncovered = [
        correction
        for draft in drafts
        for correction in draft.corrections
        if correction.hides and not correction.covers and len(draft.blocks) > 1
        if "cut" in draft.inferred or correction.start
    ]
    notice = f"{book}: a revision could show a part of what is hidden by {_listed(uncovered)}"
    return [f"{notice}; accept each such entry in `rulebinder review`"] if uncovered else []


def _listed(corrections: Sequence[Correction]) -> str:
    places = [f"{shown_path(file_of(x))}:{x.line}" for x in corrections]
    return f"{counted(len(places), 'correction')} ({some(places, 3)})"


def _by_document(places: Sequence[Place]) -> dict[str, tuple[Place, ...]]:
    found = defaultdict(list)
    for each in places:
        found[each.document].append(each)
    return {name: tuple(own) for name, own in found.items()}
