"""`rulebinder export`."""

from pathlib import Path

import click

from rulebinder.cli import shared
from rulebinder.config.settings import load_settings
from rulebinder.export.formats import FORMATS
from rulebinder.export.output import save
from rulebinder.model import Audience
from rulebinder.pipeline import compile_world
from rulebinder.selection import select

STANDARD_OUTPUT = Path("-")


@click.command("export")
@shared.sources_argument
@click.option("--to", type=click.Choice(list(FORMATS)), required=True, help="The format to write.")
@click.option(
    "--out",
    type=click.Path(dir_okay=False, readable=False, allow_dash=True, path_type=Path),
    default=STANDARD_OUTPUT,
    help="The file to write. Default: standard output.",
)
@shared.books_option
@shared.house_rules_option
@shared.audience_option
@click.option("--strict", is_flag=True, help="Stop if lint finds an error or a warning.")
def command(
    sources: tuple[Path, ...],
    to: str,
    out: Path,
    books: tuple[str, ...],
    house_rules: tuple[str, ...],
    audience: Audience | None,
    strict: bool,
) -> None:
    """Write the world in a format that other programs read."""
    settings = load_settings(sources, audience)
    if strict:
        shared.require_clean(settings)
    world = compile_world(settings)
    shared.tell_notices(world)
    content = FORMATS[to].render(select(world, books, house_rules))
    if out == STANDARD_OUTPUT:
        click.echo(content, nl=False)
    else:
        save(content, out, world, FORMATS[to].recognises)
