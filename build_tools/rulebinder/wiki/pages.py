"""The content of every generated page, from the templates in the theme's `rulebinder/` folder."""

from collections import Counter
from collections.abc import Iterator
from functools import cache
from html import escape
from itertools import groupby
from typing import NamedTuple

import jinja2
from markupsafe import Markup

from rulebinder.model import Entry, World
from rulebinder.text.names import counted, slug
from rulebinder.wiki.editor import LIVE_PAGE, Editor, budget_url
from rulebinder.wiki.outline import HOME, SEARCH, Outline, Section, Shelf

AT_THE_TABLE_PRIORITY = 4
MOST_AT_THE_TABLE = 36
MOST_INITIALS = 60


class Content(NamedTuple):
    url: str
    title: str
    html: str
    section: Section | None = None
    """Where the page stands in its book."""


def addresses(world: World, outline: Outline) -> set[str]:
    """Return the address of every generated page."""
    return {
        HOME,
        SEARCH,
        *(entry.url for entry in world.entries),
        *(section.url for section in outline.sections()),
        *(budget_url(book) for book in world.books if world.audience == "gm"),
        *(shelf.url for shelf in outline.shelves.values()),
    }


class Pages:
    def __init__(
        self, world: World, outline: Outline, theme: jinja2.Environment, *, live: bool
    ) -> None:
        self._world = world
        self._outline = outline
        self._editor = Editor(world) if world.audience == "gm" else None
        self._live = live and self._editor is not None
        self._links = {entry.id: _link(entry, "../") for entry in world.entries}
        # MkDocs' own environment does not escape, and its globals would slow down every page.
        self._templates = jinja2.Environment(
            loader=theme.loader,
            autoescape=True,
            auto_reload=False,
            trim_blocks=True,
            lstrip_blocks=True,
        )
        self._templates.globals = {"world": world, "outline": outline, "links": self._links}
        self._templates.globals |= {"editor": self._editor, "live": self._live and LIVE_PAGE}
        self._templates.filters.update(
            entries=lambda count: counted(count, "entry"),
            list_items=self._list_items,
            budget_url=budget_url,
        )
        self._template = cache(self._templates.get_template)
        parts = vars(self._template("rulebinder/parts.html").module)
        self._templates.globals["trail"] = cache(parts["trail"])
        self._stat = cache(parts["stat"])

    def home(self, own_text: str) -> str:
        ranked = [e for e in self._world.entries if _is_at_the_table(e)]
        ranked.sort(key=lambda entry: -(entry.priority or 0))
        at_the_table = [_link(entry, "") for entry in ranked[:MOST_AT_THE_TABLE]]
        return self._render("home", own_text=own_text, at_the_table=at_the_table)

    def all_but_home(self) -> Iterator[Content]:
        yield Content(SEARCH, "Search", self._render("search"))
        for shelf in self._outline.shelves.values():
            html = self._render(
                "kind", shelf=shelf, letters=_by_letter(shelf), places=self._places(shelf)
            )
            yield Content(shelf.url, shelf.kind.plural, html)
        for section in self._outline.sections():
            if not section.intro:
                html = self._render("section", section=section)
                yield Content(section.url, section.title, html, section)
        yield from self._editor_pages()
        for _, entries in groupby(self._world.entries, lambda entry: entry.book):
            book = [None, *entries, None]
            for before, entry, after in zip(book, book[1:], book[2:], strict=False):
                if entry:
                    yield self._entry(entry, before, after)

    def _editor_pages(self) -> Iterator[Content]:
        for section in self._outline.books.values() if self._editor else ():
            html = self._render("budget", section=section)
            yield Content(budget_url(section.book), f"{section.title}: budget", html, section)
        if self._live:
            yield Content(LIVE_PAGE, "Try a briefing", self._render("briefing"))

    def _entry(self, entry: Entry, before: Entry | None, after: Entry | None) -> Content:
        section = self._outline.section_of[entry.id]
        is_intro = section.intro is entry
        html = self._render(
            "entry",
            entry=entry,
            book=section.book,
            above=section.above if is_intro else section.trail,
            stats="".join(map(self._stat, entry.stats)),
            introduced=section if is_intro and section.items else None,
            shelf=self._outline.shelves[entry.kind],
            mentions=self._world.mentioned_by[entry.id],
            before=before,
            after=after,
        )
        return Content(entry.url, entry.title, html, section)

    def _list_items(self, entries: list[Entry]) -> Markup:
        return Markup("".join([f"<li>{self._links[entry.id]!s}" for entry in entries]))

    def _places(self, shelf: Shelf) -> dict[str, str]:
        """Say where each entry stands whose title alone would not tell it from another."""
        uses = Counter(entry.title for entry in shelf.entries)
        return {entry.id: self._place(entry) for entry in shelf.entries if uses[entry.title] > 1}

    def _place(self, entry: Entry) -> str:
        book = [self._world.book[entry.book].title] if len(self._world.books) > 1 else []
        return " › ".join([*book, *[name for name in entry.section if name != entry.title][-1:]])

    def _render(self, name: str, **values: object) -> str:
        return self._template(f"rulebinder/{name}.html").render(values)


def _link(entry: Entry, root: str) -> Markup:
    return Markup(f'<a href="{root}{entry.url}" data-entry="{entry.id}">{escape(entry.title)}</a>')


def _is_at_the_table(entry: Entry) -> bool:
    return (entry.priority or 0) >= AT_THE_TABLE_PRIORITY and "priority" not in entry.inferred


def _by_letter(shelf: Shelf) -> dict[str, list[Entry]]:
    """Group by initial, unless the list is short or its script has too many initials."""
    ordered = sorted(shelf.entries, key=_sort_key)
    letters: dict[str, list[Entry]] = {}
    for entry in ordered:
        first = _sort_key(entry)[:1]
        letters.setdefault(first.upper() if first.isalpha() else "#", []).append(entry)
    return letters if len(letters) <= MOST_INITIALS < len(ordered) else {"": ordered}


def _sort_key(entry: Entry) -> str:
    """Sort accented Latin letters with plain ones, and other scripts in their own order."""
    title = entry.title.casefold().lstrip("\"'“‘([")
    return slug(title) if "\x7f" < title[:1] < "\u0250" else title
