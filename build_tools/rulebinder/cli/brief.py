"""`rulebinder brief`"""

from pathlib import Path

import click
import orjson

from rulebinder import brief
from rulebinder.cli.shared import source_option
from rulebinder.config.settings import load_settings
from rulebinder.pipeline import compile_world


@click.command("brief")
@click.argument("messages", nargs=-1, required=True)
@source_option
@click.option("--book", "books", multiple=True, metavar="ID", help="Only this book; may repeat.")
@click.option("--format", "form", type=click.Choice(["text", "json"]), default="text")
def command(
    messages: tuple[str, ...], sources: tuple[Path, ...], books: tuple[str, ...], form: str
) -> None:
    """Show what the game master is told after MESSAGES, oldest first."""
    world = compile_world(load_settings(sources, "gm"), automatic_links=False)
    briefing = brief.Briefer(world, books).brief(messages)
    click.echo(orjson.dumps(brief.as_json(briefing)) if form == "json" else briefing.text)
