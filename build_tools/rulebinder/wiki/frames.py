"""Material's page frame is rendered once, with slots that each generated page then fills."""

import re
import secrets
from collections.abc import Callable
from functools import cache
from html import escape

import jinja2
from mkdocs.commands.build import get_context
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files
from mkdocs.structure.nav import Navigation
from mkdocs.structure.pages import Page

from rulebinder.wiki.outline import Section
from rulebinder.wiki.pages import Content
from rulebinder.wiki.sidebar import Sidebar
from rulebinder.wiki.site import Site


class Frames:
    """These are one site's frames. Pages at the same depth share a frame and its sidebars."""

    def __init__(
        self,
        site: Site,
        theme: jinja2.Environment,
        config: MkDocsConfig,
        nav: Navigation,
    ) -> None:
        world = site.world
        self._site, self._theme, self._config, self._nav = site, theme, config, nav
        self._sidebars: dict[str, Sidebar] = {}
        self._frame = cache(self._render)
        self._encoded, self._around = cache(str.encode), cache(self._section_slots)
        self._credits = {book.id: _paragraphs([book.credit]) for book in world.books}
        self.all_credits = _paragraphs([book.credit for book in world.books])
        if sum(bool(book.credit) for book in world.books) > 1:  # Together they fill a phone.
            summary = "<summary>Credits and licences</summary>"
            self.all_credits = f"<details>{summary}{self.all_credits}</details>"

    def sidebar(self, root: str) -> Sidebar:
        if root not in self._sidebars:
            template = self._theme.get_template("partials/own-pages.html")
            own_pages = template.render(nav=self._nav, root=root, config=self._config).strip()
            self._sidebars[root] = Sidebar(self._site, root, own_pages)
        return self._sidebars[root]

    def stamp(self) -> object:
        """Return what surrounds an entry, apart from the world's own part in it."""
        return self._frame("../"), self.sidebar("../").beside(None)

    def wrap(self, url: str, make: Callable[[], Content]) -> bytes:
        root, content = "../" * url.count("/"), make()
        slots = {
            b"title": escape(content.title).encode(),
            b"content": content.html.encode(),
            **self._around(root, content.section),
        }
        parts = self._frame(root).copy()
        parts[1::2] = [slots[name] for name in parts[1::2]]
        return b"".join(parts)

    def _section_slots(self, root: str, section: Section | None) -> dict[bytes, bytes]:
        credit = self._credits[section.book.id] if section else self.all_credits
        sidebar = self.sidebar(root).beside(section)
        return {b"sidebar": self._encoded(sidebar), b"credit": self._encoded(credit)}

    def _render(self, root: str) -> list[bytes]:
        """Return fixed text alternating with slot names. No text can hold the random marker."""
        marker = f"slot{secrets.token_hex(16)}"
        file = File(
            "folder/" * root.count("/") + "page.html",
            None,
            self._config.site_dir,
            use_directory_urls=False,
        )
        page = Page(f"{marker}title{marker}", file, self._config)
        page.canonical_url = page.edit_url = None
        page.content = f"{marker}content{marker}"
        html = self._theme.get_template("main.html").render(
            get_context(self._nav, Files([]), self._config, page),
            sidebar=f"{marker}sidebar{marker}",
            credit=f"{marker}credit{marker}",
            generated=True,
        )
        return re.sub(r">\s*\n\s*<", ">\n<", html.strip()).encode().split(marker.encode())


def _paragraphs(texts: list[str]) -> str:
    return "".join(f"<p>{escape(text)}</p>" for text in dict.fromkeys(texts) if text)
