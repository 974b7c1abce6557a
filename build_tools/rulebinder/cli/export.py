"""`rulebinder export`."""

from pathlib import Path

import click

from rulebinder.cli import shared
from rulebinder.config.settings import load_settings
from rulebinder.export.formats import FORMATS
from rulebinder.export.output import save
from rulebinder.export.selection import only_book
from rulebinder.model import Audience
from rulebinder.pipeline import compile_world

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
@click.option("--book", metavar="ID", help="Export this book alone.")
@shared.audience_option
@click.option("--strict", is_flag=True, help="Stop if lint finds an error or a warning.")
def command(
    sources: tuple[Path, ...],
    to: str,
    out: Path,
    book: str | None,
    audience: Audience | None,
    strict: bool,
) -> None:
    """Write the world in a format that other programs read."""
    settings = load_settings(sources, audience)
    if strict:
        shared.require_clean(settings)
    world = compile_world(settings)
    shared.tell_notices(world)
    content = FORMATS[to].render(world if book is None else only_book(world, book))
    if out == STANDARD_OUTPUT:
        click.echo(content, nl=False)
    else:
        save(content, out, world, FORMATS[to].recognises)
