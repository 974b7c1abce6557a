"""This module lists every generated page, apart from the home page and the entries' own.

To add a page, write its template and add a row to `PAGES`. If the template needs more than
`world` and `outline`, the row names a function that gives it those values.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import Literal, NamedTuple

from rulebinder.export.formats import FORMATS
from rulebinder.model import Entry, World
from rulebinder.wiki.catalogue import data_url
from rulebinder.wiki.editor import budget_url
from rulebinder.wiki.outline import Section, Shelf
from rulebinder.wiki.site import Site

Values = dict[str, object]


class Page(NamedTuple):
    url: str
    title: str
    template: str
    """It names a file in the theme's `rulebinder/` folder."""
    values: Callable[[Site], Values] | None = None
    sidebar: Literal["above kinds", "below kinds"] | None = None
    only_if: Callable[[Site], bool] | None = None
    section: Section | None = None
    """This is where the page stands in its book."""


def _index(site: Site) -> Values:
    return {"names": site.name_lists(site.alphabetical, "")}


def _downloads(site: Site) -> Values:
    return {"downloads": site.downloads, "formats": FORMATS}


def _kind(shelf: Shelf, site: Site) -> Values:
    names = site.name_lists(site.sorted_entries[shelf.kind.name], "../")
    return {"shelf": shelf, "names": names, "data": data_url(shelf)}


def _has_news(site: Site) -> bool:
    return site.outline.news is not None


def can_brief(site: Site) -> bool:
    return site.is_live and site.world.audience == "gm"


HOME, INDEX, DOWNLOADS, BRIEFING = "index.html", "a-z.html", "downloads.html", "briefing.html"
PAGES = (
    Page("changes.html", "What’s new", "changes.html", sidebar="above kinds", only_if=_has_news),
    Page(INDEX, "A–Z index", "index.html", _index, sidebar="below kinds"),
    Page("screen.html", "My screen", "screen.html", sidebar="below kinds"),
    Page(DOWNLOADS, "Downloads", "downloads.html", _downloads, sidebar="below kinds"),
    Page("search.html", "Search", "search.html"),
    Page("print.html", "Print", "print.html"),
    Page(BRIEFING, "Try a briefing", "briefing.html", only_if=can_brief),
)


def root_pages(site: Site) -> list[Page]:
    return [page for page in PAGES if page.only_if is None or page.only_if(site)]


def pages_of(site: Site) -> Iterator[Page]:
    """Yield the site's rows of `PAGES`, and then a page for each kind, section and budget."""
    yield from root_pages(site)
    for shelf in site.outline.shelves.values():
        yield Page(shelf.url, shelf.kind.plural, "kind.html", partial(_kind, shelf))
    for section in site.outline.sections():
        yield Page(section.url, section.title, "section.html", section=section)
    if site.world.audience == "gm":
        for book in site.outline.books.values():
            yield Page(budget_url(book.book), f"{book.title}: budget", "budget.html", section=book)


def entry_at(world: World, url: str) -> Entry | None:
    return world.entry.get(url.removesuffix(".html")) if url.endswith(".html") else None


def addresses(site: Site) -> set[str]:
    """Return the address of every page that a build generates."""
    listed = (page.url for page in pages_of(replace(site, is_live=False)))
    return {HOME, *listed, *(entry.url for entry in site.world.entries)}
