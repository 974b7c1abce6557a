"""MkDocs builds the user's pages and the frame, and this plugin writes the rest."""

import logging
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import jinja2
from mkdocs.config import config_options
from mkdocs.config.base import Config
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.plugins import BasePlugin, event_priority
from mkdocs.structure.files import Files
from mkdocs.structure.nav import Navigation
from mkdocs.structure.pages import Page
from mkdocs.utils import CountHandler
from mkdocs.utils.templates import TemplateContext

from rulebinder.corrections.file import watched_files
from rulebinder.model import Entry, World
from rulebinder.pipeline import compile_world
from rulebinder.support.config.settings import Settings, read_settings
from rulebinder.support.errors import RulebinderError, one_line
from rulebinder.support.staging import Staging, check_apart, describe_os_error
from rulebinder.wiki import editor, material, search_index, single, theme
from rulebinder.wiki.frames import Frames
from rulebinder.wiki.generated import Generated, Makers
from rulebinder.wiki.news import News
from rulebinder.wiki.offline import MOST_STORED_UNASKED, checksums_in, offline_files, write_files
from rulebinder.wiki.outline import Outline
from rulebinder.wiki.own_pages import for_audience, refuse_copied_secrets, site_files, snippet_check
from rulebinder.wiki.pages import Pages
from rulebinder.wiki.shards import shard_count
from rulebinder.wiki.site import Site
from rulebinder.wiki.site_map import HOME, addresses
from rulebinder.wiki.snippets import CheckedSnippets
from rulebinder.wiki.unchanged import PageKeys

log = logging.getLogger("mkdocs.plugins.rulebinder")
FIRST, LAST = 100, -100


class Job(NamedTuple):
    """A job is a world on its way to becoming a site."""

    settings: Settings
    world: World
    index_files: search_index.IndexFiles | None = None
    """Without these, the index is started once the site's folder has been checked."""
    serve: Callable[[Generated], None] | None = None
    """This hands our own server the files that it makes on demand, so none need be written."""
    published: Callable[[Path], None] | None = None
    """This reads the finished site, while other builds of the same folder still wait."""
    news: News | None = None


class Options(Config):  # type: ignore[no-untyped-call]
    """These are declared for MkDocs' sake. `read_settings` checks them, with line numbers."""

    sources = config_options.Optional(config_options.Type(object))
    audience = config_options.Optional(config_options.Type(object))
    briefing = config_options.Optional(config_options.Type(object))
    meaning = config_options.Optional(config_options.Type(object))
    lint = config_options.Optional(config_options.Type(object))


@contextmanager
def _reported() -> Iterator[None]:
    """MkDocs prints its own errors without a traceback."""
    try:
        yield
    except RulebinderError as error:
        raise PluginError(str(error)) from error
    except OSError as error:
        raise PluginError(describe_os_error(error)) from error


class RulebinderPlugin(BasePlugin[Options]):  # type: ignore[no-untyped-call]
    def __init__(self) -> None:
        self.given: Job | None = None
        """Our own commands set this for one build, as they have compiled the world already."""
        self._cleanup = ExitStack()
        self._is_served = False

    def on_startup(self, *, command: str, dirty: bool) -> None:
        self._is_served = command == "serve"

    @event_priority(FIRST)  # Other plugins must see only the staging folder.
    def on_config(self, config: MkDocsConfig) -> None:
        with _reported():
            self._job = self.given or _compiled(Path(config.config_file_path))
            self._world, self.given = self._job.world, None
            self._out = config.site_dir
            check_apart(Path(self._out), self._job.settings.sources)
            self._staging = Staging(Path(self._out))
            self._cleanup.callback(self._staging.close)
            self._index_files = self._job.index_files or self._cleanup.enter_context(
                search_index.started(self._job.settings, self._world, is_live=bool(self._job.serve))
            )
        self._warnings = CountHandler(level=logging.WARNING)
        logging.getLogger("mkdocs").addHandler(self._warnings)
        self._cleanup.callback(logging.getLogger("mkdocs").removeHandler, self._warnings)
        config.site_dir = str(self._staging.folder)
        for source in self._job.settings.sources:
            config.watch.extend(map(str, [source, *filter(Path.exists, watched_files(source))]))
        theme.prepare_theme(config)
        material.adapt_settings(config)
        outline = Outline(self._world, self._job.news)
        self._site = Site(self._world, outline, is_live=bool(self._job.serve))

    def on_files(self, files: Files, /, *, config: MkDocsConfig) -> Files:
        material.choose_favicon(config, files)
        for sheet in theme.material_stylesheets(config):
            files.append(sheet)
        unused: tuple[str, ...] = (single.FOLDER, "review/")
        if self._world.audience != "gm":
            unused += (editor.FOLDER,)
        for file in [file for file in files if file.src_uri.startswith(unused)]:
            if file.src_dir != config.docs_dir:
                files.remove(file)
        pages = addresses(self._site)
        with _reported():
            published = site_files(files, config, self._job.settings.sources, pages)
            if self._world.audience == "player":
                refuse_copied_secrets(published, config.docs_dir)
                check = _reported()(snippet_check(self._job.settings.sources, config.docs_dir))
                extensions: list[Any] = config.markdown_extensions
                extensions.append(CheckedSnippets(check))
        return published

    def on_nav(self, nav: Navigation, /, *, config: MkDocsConfig, files: Files) -> None:
        self._nav = nav

    def on_env(self, env: jinja2.Environment, /, *, config: MkDocsConfig, files: Files) -> None:
        self._cache = self._job.settings.cache()
        env.bytecode_cache = theme.CompiledTemplates(self._cache)
        with _reported():
            self._pages = Pages(self._site, env)
        self._frames = Frames(self._site, env, config, self._nav)
        # A stored copy would stand between an editor and the live reload.
        offline = "unasked" if len(self._world.entries) <= MOST_STORED_UNASKED else "asked"
        self._is_stored = not (self._job.serve or self._is_served)
        offline = offline if self._is_stored else "never"
        env.globals.update(world=self._world, shards=shard_count(self._world), offline=offline)
        env.globals.update(has_news=bool(self._job.news))

    def on_page_markdown(
        self, markdown: str, /, *, page: Page, config: MkDocsConfig, files: Files
    ) -> str:
        with _reported():
            return for_audience(markdown, page.file, self._world.audience)

    def on_page_context(
        self, context: TemplateContext, /, *, page: Page, config: MkDocsConfig, nav: Navigation
    ) -> None:
        is_home = page.file.dest_uri == HOME
        if is_home:
            page.content = self._pages.home(page.content or "")
        sidebar = self._frames.sidebar("../" * page.file.dest_uri.count("/")).beside(None)
        values: Any = context
        values.update(sidebar=sidebar, credit=self._frames.all_credits, generated=is_home)

    @event_priority(LAST)
    def on_post_build(self, *, config: MkDocsConfig) -> None:
        with _reported(), self._cleanup:
            written = self._write_site(config)
            if not (config.strict and self._warnings.get_counts()):  # Otherwise MkDocs will abort.
                self._staging.publish(written)
                log.info("Moved the finished site to %s", self._out)
                if self._job.published:
                    self._job.published(Path(self._out))
        config.site_dir = self._out

    def on_build_error(self, *, error: Exception) -> None:
        self._cleanup.close()

    def on_shutdown(self) -> None:
        self._cleanup.close()

    def _write_site(self, config: MkDocsConfig) -> Iterable[str]:
        world, writer, wrap = self._world, self._staging.writer, self._frames.wrap
        pages = {url: partial(wrap, url, make) for url, make in self._pages.listed().items()}
        files: Makers = {**pages, **self._pages.files()}
        generated = Generated(world, self._entry_page, files, self._cache, self._index_files)
        checksums = {}
        if self._job.serve:
            self._job.serve(generated)
        else:
            stamp = (self._frames.stamp(), self._pages.stamp()) if theme.is_ours(config) else None
            keys = PageKeys(self._site, stamp)
            checksums = checksums_in(self._staging.folder) | generated.write(writer, keys)
        offline = offline_files(world, checksums, is_stored=self._is_stored)
        return checksums | write_files(writer, offline.items())

    def _entry_page(self, entry: Entry) -> bytes:
        return self._frames.wrap(entry.url, partial(self._pages.of_entry, entry))


def _compiled(settings_file: Path) -> Job:
    settings = read_settings(settings_file)
    world = compile_world(settings)
    for notice in world.notices:
        log.info(one_line(notice))
    return Job(settings, world)
