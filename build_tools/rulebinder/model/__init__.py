"""These types make up a compiled world. All of them are frozen."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import astuple, dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, Literal, NamedTuple

from rulebinder.model.document import Block, Line, Property
from rulebinder.model.named_struct import NamedStruct

Audience = Literal["player", "gm"]
FieldValue = str | int | bool | list[str]
NO_LINE = 0
"""This stands for a line where the source, such as a lorebook, has none."""
WORLD_FORMAT, WORLD_VERSION = "rulebinder-world", 1
COPIED = "row or item"
"""An entry that is copied from a table or list has this as the reason for its cut."""
ALWAYS_ON, DISABLED, PATTERNS = "always on", "disabled", "patterns"


class Span(NamedTuple):
    """A span is some lines of a document, from 1. `path` is a POSIX path from the book's root."""

    path: str
    first_line: int
    last_line: int

    @property
    def place(self) -> str:
        if self.last_line > self.first_line:
            return f"{self.path}:{self.first_line}-{self.last_line}"
        return f"{self.path}:{self.first_line}" if self.first_line else self.path


SECRET_MARK = "||"
"""This mark stands on both sides of the secret words in a tag's value."""


class Tag(NamedStruct, frozen=True):
    """A tag is a `Key: value` line as it was typed, with the key in its standard spelling."""

    key: str
    value: str
    line: int


class Stat(NamedTuple):
    """A stat is one cell of a page's header, in plain text."""

    label: str
    value: str


class Term(NamedTuple):
    """A term is a run-in label or sub-heading inside an entry."""

    name: str
    anchor: str
    line: int


class Link(NamedTuple):
    """These words of an entry's text lead to the entry with the id `target`."""

    text: str
    target: str
    line: int
    anchor: str
    """This names a term of the target, or is empty."""


class BrokenLink(NamedTuple):
    """This link or picture leads nowhere, so the page shows it as text."""

    name: str
    line: int


class Image(NamedTuple):
    """An image is a picture with its address from the site's root."""

    source: Path | bytes
    """This is a file inside the book's folder, or the content that a document embeds."""
    url: str


class Dropped(NamedTuple):
    """These source lines are on no page. A table of contents is an example."""

    source: Span
    reason: str


class Doubt(NamedTuple):
    """These source lines may or may not be a secret, and so are withheld from players."""

    source: Span
    reason: str
    advice: str
    below: str = ""
    """In a file without lines, this is the title of the last public entry above."""


@dataclass(frozen=True, slots=True)
class Correction:
    """A correction is what an owner says of one entry, in a file beside the book."""

    at: str
    """These words of the entry find its place."""
    start: bool = False
    join: bool = False
    tags: Mapping[str, str] = field(default_factory=dict)
    """Tags and the `title` have lower-case keys. A list's items each end in a newline."""
    accepted: bool = False
    """This is true if the owner has checked what was guessed."""
    covers: tuple[str, ...] = ()
    """These words of a secret's other paragraphs keep each one secret, wherever it is cut."""
    line: int = field(default=NO_LINE, compare=False)
    file: Path | None = field(default=None, compare=False)

    @property
    def hides(self) -> bool:
        return self.tags.get("audience") == "gm"


class StaleCorrection(NamedTuple):
    correction: Correction
    problem: str
    """This text never quotes the book, since a build's messages may be public."""


class Ground(NamedTuple):
    """A ground says why the splitter chose something, with a `split.proposals.Strength`."""

    strength: int
    reason: str


class Grounds(NamedTuple):
    cut: Ground
    title: Ground
    kind: Ground


class Origin(NamedTuple):
    """This keeps an entry as its lorebook had it, so that exporting it back changes nothing."""

    engine: str
    position: int
    record: Mapping[str, Any]
    text: str
    settings: tuple[str, ...]
    """These name the settings that the entry uses, such as `DISABLED`."""
    priority: int | None = None
    """This priority was derived from the entry's rank in the lorebook."""
    is_edited: bool = False
    """This is true if the entry was edited in a world.json, so only its settings still hold."""


class Envelope(NamedTuple):
    """An envelope is all of a lorebook but its entries."""

    engine: str
    values: Mapping[str, Any]
    picture: bytes | None = None
    folders: tuple[Origin, ...] = ()


class RuleSetting(NamedTuple):
    """A settings file gives a lint rule this severity, or "off"."""

    rule: str
    severity: str
    file: Path
    line: int


@dataclass(frozen=True, slots=True)
class Limits:
    """These four numbers shape a briefing."""

    messages: int = 3
    entries: int = 7
    turn_characters: int = 6000
    entry_characters: int = 800


class Behaviour(NamedStruct, frozen=True):
    """`data/kinds.yml` declares how a kind behaves. docs/kinds.md explains each value."""

    is_prose: bool = False
    is_subject: bool = False
    is_general: bool = False
    is_state: bool = False
    is_lore: bool = False
    is_listing: bool = False
    is_page_only: bool = False
    is_stat_block: bool = False
    is_goods: bool = False
    is_ability: bool = False
    is_owned: bool = False
    is_self_contained: bool = False
    has_features: bool = False
    has_ordinary_name: bool = False
    has_proper_name: bool = False
    has_italic_name: bool = False
    has_evocative_name: bool = False
    called: tuple[str, ...] = ()
    verbs: tuple[str, ...] = ()
    other_senses: tuple[str, ...] = ()
    preference: int = 0
    priority: int = 3
    phrases: tuple[str, ...] = ()
    unique_by: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Kind:
    """A kind is a sort of entry. `fields` maps each field's name to its label, in display order."""

    name: str
    label: str
    plural: str
    fields: Mapping[str, str] = field(default_factory=dict)
    required: tuple[str, ...] = ()
    behaviour: Behaviour = field(default_factory=Behaviour)


class Scale(NamedTuple):
    """A scale measures the values of some fields. docs/values.md explains each part."""

    name: str
    units: tuple[tuple[str, float], ...] = ()
    fields: tuple[str, ...] = ()
    steps: tuple[str, ...] = ()
    beyond: tuple[str, ...] = ()
    names: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Book:
    """A book comes from one source. Its entries' paths start at `root`."""

    id: str
    title: str
    root: Path
    description: str = ""
    credit: str = ""
    """Every page and export of the book must carry this plain text."""
    language: str = "en"
    limits: Limits = Limits()
    no_link: tuple[str, ...] = ()
    """These names never link by themselves in this book."""
    links_to: tuple[str, ...] | None = None
    """Automatic links may lead to these other books. None allows all of them."""
    tagged: bool = False
    """This is true if an editor gave any entry a priority or keywords."""
    dropped: tuple[Dropped, ...] = ()
    kinds: tuple[Kind, ...] = field(default=(), compare=False)
    """These are the kinds as this book defines them."""
    scales: tuple[Scale, ...] = ()
    """The book adds these to the built-in scales."""
    front_matter: tuple[tuple[str, Property], ...] = ()
    """Each key of the front matter comes with its document's path. Players get none."""
    doubts: tuple[Doubt, ...] = ()
    """Only the game master's edition has these."""
    stale_corrections: tuple[StaleCorrection, ...] = ()
    """Only the game master's edition has these."""
    lint: tuple[RuleSetting, ...] = ()
    scene_files: tuple[Path, ...] = ()
    """These files hold the book's scenes, and those of its world."""
    file: Path | None = None
    """The book was read from this lorebook or world.json, if it has no documents."""
    envelope: Envelope | None = None
    picture_folders: Mapping[str, list[Path]] = field(default_factory=dict, compare=False)
    """This says where a vault has files of each name, as Obsidian finds a picture by name."""


def page_of(entry: str) -> str:
    """Return the address of an entry's page, by its id. It is one folder below the site's root."""
    return f"{entry}.html"


class Draft(NamedStruct, frozen=True):
    """A draft is an entry as the splitter cuts it, before it is rendered and linked."""

    id: str
    """An id is `book/slug`. It is unique in the world, and a legal path on every system."""
    book: str
    section: tuple[str, ...]
    kind: str
    title: str
    source: Span
    blocks: Sequence[Block]
    """This is the body, without its heading and tags."""
    markdown: str
    """This is `blocks` written as Markdown."""
    lines: tuple[int, ...]
    """This gives the source line of each line of `markdown`."""
    behaviour: Behaviour = Behaviour()
    """This is how `kind` behaves in this entry's book."""
    aliases: tuple[str, ...] = ()
    priority: int | None = None
    keywords: tuple[str, ...] = ()
    always: bool = False
    """If this is true, the entry is briefed every turn, with no keyword."""
    fields: Mapping[str, FieldValue] = {}
    stats: tuple[Stat, ...] = ()
    stat_lines: frozenset[int] = frozenset()
    """The page's body omits these source lines, since `stats` shows them in full."""
    tags: tuple[Tag, ...] = ()
    short_briefing: str | None = None
    """This is the value of the `Briefing` tag."""
    amends: tuple[str, ...] = ()
    """These names come from the `Amends` tag."""
    no_link: tuple[str, ...] = ()
    """These names come from the `No-link` tag."""
    secret: bool = False
    has_secret_tags: bool = False
    """This is true if the title or a tag holds a secret, which only the source still marks."""
    secret_title: Line | None = None
    """This is the title with its secret words marked, if it has any."""
    numbered: bool = True
    """This is true if the line numbers are the file's. In a PDF they only keep the order."""
    origin: Origin | None = None
    inferred: tuple[str, ...] = ()
    """These were guessed: any of `cut`, `title`, `kind`, `section`, `keywords` and `priority`."""
    former_ids: tuple[str, ...] = ()
    """These old ids still lead here, and no entry has any of them now."""
    corrections: tuple[Correction, ...] = ()
    """These were applied. Their tags are not among `tags`, and players get none of their words."""
    grounds: Grounds | None = None
    """This is None for an entry that was not split from a document."""

    @property
    def url(self) -> str:
        return page_of(self.id)

    @property
    def has_title(self) -> bool:
        """A guessed title that ends in an ellipsis is only the entry's opening words."""
        return not (self.title.endswith("…") and "title" in self.inferred)

    @property
    def is_copy(self) -> bool:
        return self.grounds is not None and self.grounds.cut.reason == COPIED

    def is_set(self, setting: str) -> bool:
        return self.origin is not None and setting in self.origin.settings


class Entry(Draft, frozen=True):
    """An entry is a draft that has been rendered and linked."""

    text: str = ""
    """This is the whole body without markup, with one newline between paragraphs."""
    html: str = ""
    """This is the body as its own page shows it, so addresses start with `../`."""
    terms: tuple[Term, ...] = ()
    secret_spans: tuple[tuple[int, int], ...] = ()
    """Each secret passage starts and ends at these offsets in `text`."""
    links: tuple[Link, ...] = ()
    broken_links: tuple[BrokenLink, ...] = ()
    images: tuple[Image, ...] = ()
    amended: tuple[str, ...] = ()
    """These are the ids of the entries that `amends` names."""

    @property
    def targets(self) -> tuple[str, ...]:
        """Return the id that each link leads to."""
        return tuple([link.target for link in self.links])

    @property
    def full_briefing(self) -> str | None:
        """Return what an engine would be sent with no limit, or None for a page-only entry."""
        is_sent = self.keywords or self.always
        return (self.short_briefing or self.text) if is_sent else None


@dataclass(frozen=True, eq=False)
class World:
    """A world holds books and their entries, in reading order."""

    title: str
    audience: Audience
    books: tuple[Book, ...]
    entries: tuple[Entry, ...]
    kinds: Mapping[str, Kind]
    lint: tuple[RuleSetting, ...] = ()
    """These apply to all books, but a book's own settings outweigh them."""
    notices: tuple[str, ...] = ()
    """These tell the user about the compilation, such as how much was withheld."""

    @cached_property
    def book(self) -> Mapping[str, Book]:
        return {book.id: book for book in self.books}

    @cached_property
    def entry(self) -> Mapping[str, Entry]:
        return {entry.id: entry for entry in self.entries}

    @cached_property
    def formerly(self) -> Mapping[str, Entry]:
        """Map each former id to the entry to which it now leads."""
        return {old: x for x in self.entries for old in x.former_ids if old not in self.entry}

    @cached_property
    def mentioned_by(self) -> Mapping[str, list[str]]:
        """Map each entry's id to the ids of the other entries that link to it, in reading order."""
        mentions: dict[str, list[str]] = {entry.id: [] for entry in self.entries}
        for entry in self.entries:
            for target in set(entry.targets) - {entry.id}:
                mentions[target].append(entry.id)
        return mentions

    @cached_property
    def in_book(self) -> Mapping[str, list[Entry]]:
        entries: dict[str, list[Entry]] = {book.id: [] for book in self.books}
        for entry in self.entries:
            entries[entry.book].append(entry)
        return entries

    @cached_property
    def of_kind(self) -> Mapping[str, list[Entry]]:
        """Map each kind that has entries to those entries."""
        entries: dict[str, list[Entry]] = {name: [] for name in self.kinds}
        for entry in self.entries:
            entries[entry.kind].append(entry)
        return {name: found for name, found in entries.items() if found}

    @cached_property
    def amended_by(self) -> Mapping[str, list[Entry]]:
        """Map the id of each amended entry to the entries that amend it."""
        amendments: dict[str, list[Entry]] = {}
        for entry in self.entries:
            for target in entry.amended:
                amendments.setdefault(target, []).append(entry)
        return amendments

    @cached_property
    def house_rule_books(self) -> tuple[Book, ...]:
        """Return the books that amend another."""
        pairs = ((x.book, self.entry[base].book) for x in self.entries for base in x.amended)
        amending = {book for book, base in pairs if book != base}
        return tuple(book for book in self.books if book.id in amending)

    def strictest_limits(self, books: Iterable[str]) -> Limits:
        numbers = zip(*(astuple(self.book[book].limits) for book in books), strict=True)
        return Limits(*map(min, numbers))

    def has_lines(self, entry: Entry) -> bool:
        """Tell whether the entry's line numbers are those of a file that its editor can open."""
        return entry.numbered and self.book[entry.book].file is None

    def file_of(self, entry: Entry) -> Path:
        book = self.book[entry.book]
        return book.file or book.root / entry.source.path

    def briefing(self, entry: Entry) -> str | None:
        """Return what an engine is sent for `entry`, cut at its book's limit."""
        text = entry.full_briefing
        return text and text[: self.book[entry.book].limits.entry_characters]
