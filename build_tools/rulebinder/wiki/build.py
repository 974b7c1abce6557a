"""Building a site for our own commands."""

from pathlib import Path
from typing import TYPE_CHECKING

from rulebinder.config.settings import Settings
from rulebinder.model import World
from rulebinder.wiki.data import start_job

if TYPE_CHECKING:
    from mkdocs.config.defaults import MkDocsConfig


def build_site(
    settings: Settings, world: World, out: Path | None, *, live: bool = False
) -> "MkDocsConfig":
    """Write the site to `out`, or else to the settings' `site_dir`, or else to `site/`."""
    with start_job(settings, world) as job:
        from rulebinder.wiki.engine import run_mkdocs  # slow, so it overlaps with the job

        return run_mkdocs(job._replace(live=live), out)
