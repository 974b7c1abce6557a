"""Arguments and steps that several commands have in common."""

from pathlib import Path

import click

from rulebinder.model import World

sources_argument = click.argument("sources", nargs=-1, type=click.Path(path_type=Path))
source_option = click.option(
    "--source",
    "sources",
    multiple=True,
    type=click.Path(path_type=Path),
    help="A file or folder to read; repeat for more. Default: the books in mkdocs.yml.",
)
audience_option = click.option(
    "--audience",
    type=click.Choice(["player", "gm"]),
    help="player leaves out everything marked secret. Default: player.",
)


def tell_notices(world: World) -> None:
    for notice in world.notices:
        click.echo(notice, err=True)
