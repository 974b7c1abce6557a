"""Changing corrections files value by value, so that no writer overwrites another's work."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

import platformdirs
from filelock import FileLock

from rulebinder.corrections import file as corrections_file
from rulebinder.model import Correction
from rulebinder.support.files import writing

SECONDS_TO_WAIT = 30
_NOT_TAGS = ("start", "join", "accepted", "covers")

Values = Mapping[str, Any]
"""They are a correction's tags and other keys by name. None takes one away."""


class Edit(NamedTuple):
    """It changes some values of the correction with these `at` words, or makes that correction."""

    file: Path
    at: str
    values: Values
    expected: Values | None = None
    """An undo changes only the values that are still these."""


def values_of(correction: Correction) -> dict[str, Any]:
    others = {name: getattr(correction, name) for name in _NOT_TAGS}
    return {**correction.tags, **{name: value for name, value in others.items() if value}}


def save(edits: Iterable[Edit]) -> list[Edit]:
    """Apply `edits` to the files as they are now, and return the edits that would undo them."""
    by_file: dict[Path, list[Edit]] = {}
    for edit in edits:
        by_file.setdefault(edit.file, []).append(edit)
    undoing: list[Edit] = []
    with _lock():
        for file, own in by_file.items():
            corrections, reverse = _applied(own, corrections_file.read(file))
            if reverse:
                corrections_file.write(file, corrections)
            undoing += reverse
    return undoing[::-1]


def _applied(
    edits: Sequence[Edit], corrections: Sequence[Correction]
) -> tuple[list[Correction], list[Edit]]:
    listed = [(x.at, values_of(x)) for x in corrections]
    by_place: dict[str, list[dict[str, Any]]] = {}
    for at, values in listed:
        by_place.setdefault(at, []).append(values)
    reverse = []
    for edit in edits:
        if edit.at not in by_place:
            by_place[edit.at] = [{}]
            listed.append((edit.at, by_place[edit.at][0]))
        same_place = by_place[edit.at]
        now = {name: value for values in same_place for name, value in values.items()}
        if changed := _changes(edit, now):
            for values in same_place:
                values.update(dict.fromkeys(changed.keys() & values.keys()))
            same_place[-1].update(changed)
            reverse.append(Edit(edit.file, edit.at, {x: now.get(x) for x in changed}, changed))
    made = (_correction(at, values) for at, values in listed)
    return [x for x in made if values_of(x)], reverse


def _changes(edit: Edit, now: Values) -> dict[str, Any]:
    return {
        name: value
        for name, value in edit.values.items()
        if now.get(name) != value and (not edit.expected or now.get(name) == edit.expected[name])
    }


def _correction(at: str, values: Values) -> Correction:
    tags = {name: x for name, x in values.items() if name not in _NOT_TAGS and x is not None}
    return Correction(
        at,
        # An undo may bring back a cut where another tab has since made a join.
        start=bool(values.get("start")) and not values.get("join"),
        join=bool(values.get("join")),
        tags=tags,
        accepted=bool(values.get("accepted")),
        covers=(values.get("covers") or ()) if tags.get("audience") == "gm" else (),
    )


@contextmanager
def _lock() -> Iterator[None]:
    """It lives outside the book's folder, and the system frees it if its holder dies."""
    file = platformdirs.user_cache_path("rulebinder", appauthor=False) / "review.lock"
    with writing(file), FileLock(file, timeout=SECONDS_TO_WAIT):
        yield
