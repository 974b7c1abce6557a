"""`rulebinder serve` shows the wiki while it is edited."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import click

from rulebinder.cli.build import summary
from rulebinder.cli.shared import edition_option, meaning_options, sources_argument, tell_notices
from rulebinder.corrections.file import watched_files
from rulebinder.model import Audience, World
from rulebinder.pipeline import compile_world
from rulebinder.support.config.settings import load_settings, with_meaning
from rulebinder.support.memory import Memory

if TYPE_CHECKING:
    from rulebinder.wiki.generated import Generated


@click.command("serve")
@sources_argument
@edition_option
@click.option(
    "--port", type=click.IntRange(0, 65535), default=8000, help="0 picks a free one. Default: 8000."
)
@meaning_options
def command(
    sources: tuple[Path, ...],
    audience: Audience | None,
    port: int,
    meaning: bool | None,
    model: str | None,
) -> None:
    """Serve the wiki on this computer, and rebuild it on every save."""
    from rulebinder.wiki.build import build_site  # Otherwise `--help` would import MkDocs.
    from rulebinder.wiki.serve import Watch, serve_site

    memory = Memory()

    def build(site: Path, serve: Callable[["Generated"], None], watch: Watch) -> World:
        settings = with_meaning(load_settings(sources, audience), meaning, model)
        # These are watched before they are read, so that mending one starts the next build.
        pages = [settings.docs_dir or file.with_name("docs") for file in settings.files[:1]]
        beside = [file for source in settings.sources for file in watched_files(source)]
        for path in (*settings.files, *settings.sources, *beside, *pages):
            watch(path)
        world = compile_world(settings, memory=memory)
        config = build_site(settings, world, site, serve=serve)
        for name in filter(None, [config.theme.custom_dir, *config.watch]):
            watch(Path(name))
        tell_notices(world)
        click.echo(summary(world), err=True)
        return world

    serve_site(build, port, partial(click.echo, err=True))
