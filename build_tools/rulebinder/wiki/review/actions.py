"""What each of the owner's actions changes in the corrections."""

import base64
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, fields
from itertools import compress, product
from pathlib import Path
from typing import Any, Self

import orjson

from rulebinder.corrections.places import anchor_for, covers_for
from rulebinder.markup import tags
from rulebinder.model import SECRET_MARK, Correction, Tag
from rulebinder.model.document import Block, first_line
from rulebinder.support.errors import SourceError, source_error
from rulebinder.support.text.names import counted, fold, slug, some
from rulebinder.wiki.review.edits import Edit, Values, values_of
from rulebinder.wiki.review.sheet import changed_rows, column_for
from rulebinder.wiki.review.snapshot import ReviewedEntry, Snapshot

_PLACEMENT = ("start", "join")
_SECRECY = ("audience", "covers")


class RefusalError(Exception):
    """The action cannot be done, and nothing was saved. The message is a sentence for the page."""


@dataclass(frozen=True, slots=True)
class Action:
    """It is `ReviewAction` in `site_src/review/server.js`."""

    id: str = ""
    name: str = ""
    keys: list[str] = field(default_factory=list)
    title: str = ""
    kind: str = ""
    secret: bool = False
    target: str = ""
    sheet: str = ""
    file: str = ""

    @classmethod
    def parse(cls, body: bytes) -> Self | None:
        with suppress(orjson.JSONDecodeError, TypeError):
            action, usual = cls(**orjson.loads(body)), cls()
            names = (x.name for x in fields(cls))
            is_typed = all(type(getattr(action, x)) is type(getattr(usual, x)) for x in names)
            if is_typed and action.id and all(isinstance(key, str) for key in action.keys):
                return action
        return None


def plan(action: Action, snapshot: Snapshot) -> tuple[list[Edit], str | None]:
    """Return the action's edits, and anything that the page cannot say of them by itself."""
    match action.name:
        case "sheet":
            try:
                return _from_sheet(action, snapshot)
            except (SourceError, ValueError) as error:
                raise RefusalError(f"Nothing was taken. {error}") from error
        case "forget":
            return [_removal(_lost(key, snapshot)) for key in action.keys], None
        case "move":
            lost = _lost(action.target, snapshot)
            return [x for key in action.keys for x in _moved(lost, _entry(key, snapshot))], None
        case "accept" if len(action.keys) > 1:
            return _accept_several(action, snapshot)
        case name if name in _ON_ENTRIES:
            entries = [_entry(key, snapshot) for key in action.keys]
            return [edit for entry in entries for edit in _ON_ENTRIES[name](entry, action)], None
    raise RefusalError("The server does not know that action. Load the page again.")


def _entry(key: str, snapshot: Snapshot) -> ReviewedEntry:
    if key not in snapshot.entries:
        raise RefusalError("That entry has just changed or gone, so nothing was saved.")
    return snapshot.entries[key]


def _lost(key: str, snapshot: Snapshot) -> Correction:
    if key not in snapshot.lost:
        raise RefusalError("That correction is no longer lost, so nothing was saved.")
    return snapshot.lost[key].correction


def _accept(entry: ReviewedEntry, action: Action) -> Iterator[Edit]:
    yield from _setting(entry, {**_named(entry, action.title, action.kind), "accepted": True})
    for correction in entry.draft.corrections:
        if correction.hides and not correction.covers:  # It was typed by hand.
            yield _edit(correction, {"covers": covers_for(entry.book.text, entry.draft) or None})


def _accept_several(action: Action, snapshot: Snapshot) -> tuple[list[Edit], str | None]:
    """One entry that cannot be corrected does not hold back the rest of a selection."""
    edits: list[Edit] = []
    refusals = []
    for key in action.keys:
        try:
            edits += _accept(_entry(key, snapshot), action)
        except RefusalError as refusal:
            refusals.append(refusal)
    if not refusals:
        return edits, None
    done = len(action.keys) - len(refusals)
    return edits, f"Saved only {done} of {len(action.keys)} entries. {refusals[0]}"


def _retitle(entry: ReviewedEntry, action: Action) -> Iterator[Edit]:
    yield from _setting(entry, _named(entry, action.title, ""))


def _cut(entry: ReviewedEntry, action: Action) -> Iterator[Edit]:
    blocks = entry.draft.blocks
    at = next((at for at, name in entry.cuts().items() if name == action.target), None)
    if at is None:
        raise RefusalError("That paragraph is no longer inside the entry, so nothing was saved.")
    anchor = _anchor(entry, blocks[at])
    if joins := entry.joins_at(at):
        yield from (_edit(x, {"join": None}) for x in joins)
        anchor = joins[-1].at
    values: dict[str, Any] = {"start": True}
    if hiding := [x for x in entry.draft.corrections if x.hides and x.at != anchor]:
        # Each half then has a secret of its own, which can be shown without the other.
        below = [anchor_for(entry.book.text, entry.draft, block) for block in blocks[at:]]
        values |= {"audience": "gm", "covers": tuple(filter(None, below[1:])) or None}
        for correction in hiding:
            above = tuple(words for words in correction.covers if words not in below)
            yield _edit(correction, {"covers": above or None})
    yield Edit(entry.book.file, anchor, values)


def _join(entry: ReviewedEntry, _: Action) -> Iterator[Edit]:
    title, above = entry.draft.title, entry.above
    if entry.draft.is_copy:
        raise RefusalError(f"“{title}” is a copy of a row or list item, so it cannot be joined.")
    if not above:
        raise RefusalError(f"“{title}” is the first entry of its file.")
    if above.draft.secret != entry.draft.secret:
        raise RefusalError(f"“{title}” and the entry above must both be secret, or both public.")
    for correction in entry.draft.corrections:  # Its title must not become that of both.
        kept = ("join", "formerly", *(_SECRECY if correction.hides else ()))
        yield _edit(correction, {x: None for x in values_of(correction) if x not in kept})
    yield Edit(entry.book.file, _anchor(entry), {"join": True, **_lasting_address(entry)})


def _secret(entry: ReviewedEntry, action: Action) -> Iterator[Edit]:
    if action.secret == entry.draft.secret:
        return
    stating = [x for x in entry.draft.corrections if x.hides]
    if entry.draft.is_copy and (whole := entry.above):
        if whole.key not in action.keys:
            problem = f"is copied from “{whole.draft.title}”, and is secret when that is"
            raise RefusalError(f"“{entry.draft.title}” {problem}.")
    elif action.secret:
        covers = covers_for(entry.book.text, entry.draft)
        yield from _setting(entry, {"audience": "gm", "covers": covers or None})
    elif stating:
        yield from (_edit(x, dict.fromkeys(_SECRECY)) for x in stating)
    elif not (entry.above and entry.above.key in action.keys):  # It may follow that one.
        problem = "is secret by a mark in the source, or along with an entry above it"
        raise RefusalError(f"“{entry.draft.title}” {problem}.")


def _reset(entry: ReviewedEntry, _: Action) -> Iterator[Edit]:
    """A secret is shown only by the action that says so."""
    for correction in entry.draft.corrections:
        kept = _SECRECY if correction.hides else ()
        yield _edit(correction, {x: None for x in values_of(correction) if x not in kept})


_ON_ENTRIES: dict[str, Callable[[ReviewedEntry, Action], Iterator[Edit]]] = {
    "accept": _accept,
    "retitle": _retitle,
    "cut": _cut,
    "join": _join,
    "secret": _secret,
    "reset": _reset,
}


def _moved(lost: Correction, entry: ReviewedEntry) -> Iterator[Edit]:
    values = {name: x for name, x in values_of(lost).items() if name not in _PLACEMENT}
    if lost.hides:  # Whatever it still hides elsewhere stays hidden.
        text = entry.book.text
        found = text.find(lost.covers, wary=True) if lost.covers else ()
        covers = [*covers_for(text, entry.draft), *compress(lost.covers, found)]
        values["covers"] = tuple(dict.fromkeys(covers)) or None
    edits = [*(_join(entry, Action()) if lost.join else ()), *_setting(entry, values)]
    yield from edits
    # One that has lost only a part of what it covers is mended where it stands.
    if not any((x.file, x.at) == (lost.file, lost.at) for x in edits):
        yield _removal(lost)


def _from_sheet(action: Action, snapshot: Snapshot) -> tuple[list[Edit], str]:
    path = Path(Path(action.file).name or "sheet.csv")
    kinds = (kind for book in snapshot.books for kind in book.book.kinds)
    known = {column_for(name) for kind in kinds for name in kind.fields}
    edits: list[Edit] = []
    taken, gone, unknown = 0, [], dict[str, None]()
    for line, key, cells in changed_rows(path, base64.b64decode(action.sheet), snapshot):
        if not (entry := snapshot.entries.get(key)):
            gone.append(str(line))
            continue
        title, kind = cells.pop("title", ""), cells.pop("kind", "")
        # A column of the owner's own notes must not end up on the players' pages.
        unknown |= dict.fromkeys(f"“{name}”" for name in cells if name not in known)
        stated = {name: text for name, text in cells.items() if name in known}
        try:
            values = {**_named(entry, title, kind), **_with_fields(entry, stated)}
            edits += _setting(entry, values)
        except RefusalError as refusal:
            raise source_error(path, line, str(refusal)) from refusal
        taken += bool(values)
    said = [f"Took {counted(taken, 'changed row')} from {path}."]
    if gone:
        said.append(f"No entry of the book fits line {some(gone, 10)}.")
    if unknown:
        said.append(f"Left out what is no field: {some(list(unknown), 10)}.")
    return edits, " ".join(said)


def _with_fields(entry: ReviewedEntry, stated: dict[str, str]) -> Values:
    if not stated:
        return {}
    earlier = [Tag("Fields", x.tags.get("fields", ""), x.line) for x in entry.draft.corrections]
    wanted = tags.stated_fields(earlier) | stated
    text = "; ".join(f"{name}: {value}" for name, value in wanted.items())
    if tags.stated_fields([Tag("Fields", text, 0)]) != wanted:
        raise RefusalError(f"A field cannot hold {SECRET_MARK}, or a colon after a semicolon.")
    return {"fields": text}


def _named(entry: ReviewedEntry, title: str, kind: str) -> Values:
    values: dict[str, Any] = {}
    if title := " ".join("".join(x if x.isprintable() else " " for x in title).split()):
        if SECRET_MARK in title:
            raise RefusalError(f"A title cannot hold {SECRET_MARK}.")
        values["title"] = title
        if slug(title) != slug(entry.draft.title):
            values |= _lasting_address(entry)
    if kind:
        kinds = entry.book.book.kinds
        meant = (x.name for x in kinds if fold(kind) in map(fold, (x.name, x.label, x.plural)))
        if not (name := next(meant, None)):
            raise RefusalError(f"“{kind}” is none of {', '.join(x.name for x in kinds)}.")
        values["kind"] = name
    return values


def _lasting_address(entry: ReviewedEntry) -> Values:
    """The book recalls only its own title, so an address that a correction gave is written down.

    That of a secret is not, as players never had it and it may tell too much later.
    """
    draft, address = entry.draft, entry.draft.id.partition("/")[2]
    is_retitled = any("title" in x.tags for x in draft.corrections)
    forgets = any(x.tags.get("formerly") == "" for x in draft.corrections)
    if not is_retitled or forgets or draft.secret:
        return {}
    earlier = tags.listed_values(tags.with_corrections((), draft.corrections), "Formerly")
    return {"formerly": "".join(f"{x}\n" for x in dict.fromkeys([*earlier, address]))}


def _setting(entry: ReviewedEntry, values: Values) -> Iterator[Edit]:
    """Put `values` in the entry's own correction, and take them out of any other of its own."""
    if not values:
        return
    corrections = entry.draft.corrections
    own = next((x for x in reversed(corrections) if not x.join), None)
    yield _edit(own, values) if own else Edit(entry.book.file, _any_anchor(entry), values)
    for other in corrections:
        if other is not own:
            yield _edit(other, dict.fromkeys(values.keys() & other.tags.keys()))


def _any_anchor(entry: ReviewedEntry) -> str:
    """An entry may open with a picture or with a template's words. Later ones then find it."""
    draft, text = entry.draft, entry.book.text
    later = () if draft.is_copy else draft.blocks[1:]
    own = (x for x in later if (draft.source.path, first_line(x)) not in entry.book.copied_lines)
    tries = product((False, True), [None, *own])
    anchors = (anchor_for(text, draft, block, hinted=hinted) for hinted, block in tries)
    return next(filter(None, anchors), "") or _anchor(entry)


def _anchor(entry: ReviewedEntry, block: Block | None = None) -> str:
    text, draft = entry.book.text, entry.draft
    anchor = anchor_for(text, draft, block) or anchor_for(text, draft, block, hinted=True)
    if not anchor:
        problem = "has no words of its own, in it or above it, by which a correction could find it"
        raise RefusalError(f"“{draft.title}” {problem}.")
    return anchor


def _edit(correction: Correction, values: Values) -> Edit:
    assert correction.file, "a correction that was read knows its file"
    return Edit(correction.file, correction.at, values)


def _removal(correction: Correction) -> Edit:
    return _edit(correction, dict.fromkeys(values_of(correction)))
