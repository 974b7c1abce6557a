"""`rulebinder build` writes the wiki."""

import shlex
from collections import Counter
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import click

from rulebinder.cli.caveats import caveats
from rulebinder.cli.shared import (
    edition_option,
    meaning_options,
    require_clean,
    sources_argument,
    tell_notices,
)
from rulebinder.model import Audience, World
from rulebinder.pipeline import compile_world
from rulebinder.support.config.settings import Settings, load_settings, with_meaning
from rulebinder.support.errors import one_line, shown_path
from rulebinder.support.text.names import counted
from rulebinder.wiki.archive import SINGLE, ZIP, write_archives

if TYPE_CHECKING:
    from rulebinder.wiki.news import News

EDITIONS = {"player": "player edition", "gm": "game master edition"}
GUESSES = frozenset(["cut", "title", "kind"])


@click.command("build")
@sources_argument
@click.option("--out", type=click.Path(path_type=Path), help="The site's folder. Default: site.")
@edition_option
@click.option("--strict", is_flag=True, help="Lint first, and stop at any error or warning.")
@click.option("--zip", "packed", is_flag=True, help="Also pack the site as a zip file beside it.")
@click.option("--single", is_flag=True, help="Also write the site as one HTML file beside it.")
@click.option("--since", metavar="GIT_REF", help="Add a page of what is new since then.")
@meaning_options
def command(
    sources: tuple[Path, ...],
    out: Path | None,
    audience: Audience | None,
    strict: bool,
    packed: bool,
    single: bool,
    since: str | None,
    meaning: bool | None,
    model: str | None,
) -> None:
    """Build the wiki, with world.json at its root."""

    settings = with_meaning(load_settings(sources, audience), meaning, model)
    if strict:
        require_clean(settings)
    world = compile_world(settings)
    from rulebinder.wiki.build import build_site

    news = None if since is None else _news(since, settings, world)
    archives = [archive for archive, wanted in ((ZIP, packed), (SINGLE, single)) if wanted]
    pack = partial(write_archives, archives=archives, world=world)
    site = Path(build_site(settings, world, out, published=pack, news=news).site_dir)
    tell_notices(world)
    click.echo(f"{summary(world)} Open {shown_path(site / 'index.html')}", err=True)
    if news:
        listed = counted(news.count, "entry")
        click.echo(f"{shown_path(site / 'changes.html')} lists {listed} as news.", err=True)
    for line in caveats(world):
        click.echo(one_line(line), err=True)
    if any(GUESSES.intersection(x.inferred) and x.grounds for x in world.entries):
        named = "".join(f" {shlex.quote(shown_path(source))}" for source in sources)
        click.echo(f"To check and correct the guesses, run: rulebinder review{named}", err=True)
    for archive in archives:
        click.echo(f"Packed {shown_path(archive.beside(site, world.audience))}", err=True)


def _news(ref: str, settings: Settings, world: World) -> "News":
    from rulebinder.cli.versions import compare_since
    from rulebinder.wiki.news import News

    return News(world, compare_since(ref, settings, world).changes)


def summary(world: World) -> str:
    kinds = ", ".join(
        f"{count:,} {(world.kinds[name].label if count == 1 else world.kinds[name].plural).lower()}"
        for name, count in Counter(entry.kind for entry in world.entries).most_common()
    )
    return f"Built the {EDITIONS[world.audience]}: {kinds or 'no entries'}."
