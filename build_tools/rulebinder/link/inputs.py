"""Rendering and linking read only this much of a draft, so it is the key to their cache."""

from operator import attrgetter

from rulebinder.model import Behaviour, Draft
from rulebinder.model.named_struct import NamedStruct


class Identity(NamedStruct, frozen=True):
    """This says which entry it is, where it stands and what its editor calls it."""

    id: str
    book: str
    path: str
    section: tuple[str, ...]
    kind: str
    behaviour: Behaviour
    title: str
    aliases: tuple[str, ...]
    former_ids: tuple[str, ...]


identity_of = attrgetter(*Identity.__struct_fields__)


class EntryInput(Identity, frozen=True):
    """It counts rows from the entry's first line, so an edit above changes nothing in it."""

    has_title: bool
    keywords: tuple[str, ...]
    """These are only the keywords that an editor wrote."""
    amends: tuple[str, ...]
    no_link: tuple[str, ...]
    categories: tuple[str, ...]
    """These are the one-word values of its fields, such as a spell's school."""
    markdown: str
    rows: tuple[int, ...]
    stat_rows: tuple[int, ...]


def input_of(x: Draft) -> EntryInput:
    top = x.source.first_line
    return EntryInput(
        x.id,
        x.book,
        x.source.path,
        x.section,
        x.kind,
        x.behaviour,
        x.title,
        x.aliases,
        x.former_ids,
        x.has_title,
        () if "keywords" in x.inferred else x.keywords,
        x.amends,
        x.no_link,
        tuple([v.lower() for v in x.fields.values() if isinstance(v, str) and v.isalpha()]),
        x.markdown,
        tuple([line - top for line in x.lines]),
        tuple(sorted([line - top for line in x.stat_lines])),
    )
