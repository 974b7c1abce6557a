"""A compiled world becomes a site."""

from collections.abc import Callable
from contextlib import nullcontext
from pathlib import Path
from typing import TYPE_CHECKING

from rulebinder.model import World
from rulebinder.support.config.settings import Settings
from rulebinder.wiki import search_index

if TYPE_CHECKING:
    from mkdocs.config.defaults import MkDocsConfig

    from rulebinder.wiki.generated import Generated
    from rulebinder.wiki.news import News


def build_site(
    settings: Settings,
    world: World,
    out: Path | None,
    *,
    serve: "Callable[[Generated], None] | None" = None,
    published: Callable[[Path], None] | None = None,
    news: "News | None" = None,
) -> "MkDocsConfig":
    """Write the site to `out`, or else to the settings' `site_dir`, or else to `site/`."""
    # A model is slow to load and run, so its index waits until the site's folder has been checked.
    with (
        nullcontext()
        if settings.meaning or serve
        else search_index.started(settings, world) as index_files
    ):
        # MkDocs is slow to import, so the index has started first.
        from rulebinder.wiki.mkdocs_run import run_mkdocs
        from rulebinder.wiki.plugin import Job

        return run_mkdocs(Job(settings, world, index_files, serve, published, news), out)
