"""This module puts the links and pictures into one entry."""

from html import escape

from msgspec import msgpack

from rulebinder.link.automatic import Mentions
from rulebinder.link.inputs import EntryInput
from rulebinder.link.matcher import Hit
from rulebinder.link.outside import embedded_picture, is_picture, local_picture, web_address
from rulebinder.link.requested import Destination, Directory
from rulebinder.markup.body import AUTHORED, LINK, PICTURES, Body, Reference, Wants
from rulebinder.model import Image, page_of
from rulebinder.model.named_struct import NamedStruct


class Linked(NamedStruct, frozen=True):
    html: str
    links: bytes
    """Packed, they pickle faster."""
    top: int
    """The entry started on this line when the lines of its links were counted."""
    broken: tuple[tuple[str, int], ...]
    """Each is a name and its row."""
    images: tuple[Image, ...]
    amended: tuple[str, ...]
    not_amended: tuple[str, ...]
    """These names in its `Amends` tag lead nowhere."""


class Page:
    def __init__(
        self, directory: Directory, number: int, given: EntryInput, body: Body, top: int
    ) -> None:
        self._index, self._directory, self._number = directory.index, directory, number
        self._input, self._body, self._top = given, body, top
        self._marks = list(body.marks)
        self._links: list[tuple[int, tuple[str, str, int, str]]] = []
        self._linked: set[tuple[int, str]] = set()
        self._broken: list[tuple[str, int]] = []
        self._images: dict[Image, None] = {}

    def add_requested(self) -> None:
        for reference in self._body.references:
            if reference.wants in PICTURES:
                self._add_picture(reference)
            elif reference.wants is not Wants.NO_LINK:
                self._add_link(reference)

    def add_mentions(self, hits: list[Hit]) -> None:
        body = self._body
        mentions = Mentions(self._index, self._number, self._input, body, hits)
        for start, end, name in mentions.find(self._linked):
            opener = self._record(name.target.id, name.anchor, start, end, body.line_at(start))
            words = escape(body.text[start:end], quote=False)
            self._marks.append((start, LINK, end, f"{opener}{words}</a>"))

    def finish(self) -> Linked:
        links = msgpack.encode([link for _, link in sorted(self._links)])
        html, broken, images = self._body.html(self._marks), (*self._broken,), (*self._images,)
        return Linked(html, links, self._top, broken, images, *self._amended())

    def _amended(self) -> tuple[tuple[str, ...], tuple[str, ...]]:
        if not self._input.amends:
            return (), ()
        ids, unknown = [], []
        for name in self._input.amends:
            if found := self._directory.entry(name.strip("[] "), self._number, other=True):
                ids.append(self._id_of(found))
            else:
                unknown.append(name)
        return tuple(dict.fromkeys(ids)), tuple(unknown)

    def _add_link(self, reference: Reference) -> None:
        target = reference.target.strip()
        is_name, directory = reference.wants is Wants.NAME, self._directory
        listing = (
            directory.list_named(target, self._number) if is_name else directory.list_at(target)
        )
        if listing:
            self._wrap(reference, f'<a href="../{listing}">')
            return
        if is_name:
            found = directory.by_name(target, self._number)
        elif address := web_address(target):
            self._wrap(reference, _web_opener(address))
            return
        else:
            found = directory.by_address(target, self._number)
        if found is None:
            self._broken.append((target, reference.line))
        elif found != Destination(self._number):
            self._linked.update([found, (found.entry, "")])
            place = reference.start, reference.end, reference.line
            self._wrap(reference, self._record(self._id_of(found), found.anchor, *place))

    def _add_picture(self, reference: Reference) -> None:
        if not reference.slots:
            return
        given, target = self._input, reference.target.strip()
        book = self._index.books[given.book]
        words = escape(self._body.text[reference.start : reference.end])
        if address := web_address(target):
            html = words or "Picture"
            if reference.wants is Wants.IMAGE:
                html = f"{_web_opener(address)}{html}</a>"
        elif image := embedded_picture(target) or local_picture(book, given.path, target):
            self._images[image] = None
            html = f'<img src="../{image.url}" alt="{words}" loading="lazy">'
        else:
            if is_picture(target) and not book.file:  # Stored JSON never brings its pictures.
                self._broken.append((target, reference.line))
            return
        self._marks[reference.slots[0]] = reference.start, AUTHORED, reference.end, html

    def _wrap(self, reference: Reference, opener: str) -> None:
        if reference.slots:
            first, last = reference.slots
            self._marks[first] = reference.start, AUTHORED, reference.start, opener
            self._marks[last] = reference.end, AUTHORED, reference.end, "</a>"

    def _id_of(self, found: Destination) -> str:
        return self._index.targets[found.entry].id

    def _record(self, entry: str, anchor: str, start: int, end: int, row: int) -> str:
        """Note a link to the entry with this id, and return its opening tag."""
        self._links.append((start, (self._body.text[start:end], entry, self._top + row, anchor)))
        address = f"{page_of(entry)}#{anchor}" if anchor else page_of(entry)
        return f'<a href="../{address}" data-entry="{entry}">'


def _web_opener(address: str) -> str:
    return f'<a href="{escape(address)}" rel="noopener noreferrer">'
