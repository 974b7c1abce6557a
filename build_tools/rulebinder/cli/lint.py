"""`rulebinder lint`."""

from pathlib import Path

import click

from rulebinder import lint
from rulebinder.cli.shared import sources_argument
from rulebinder.config.settings import load_settings
from rulebinder.pipeline import compile_world
from rulebinder.report import json, text
from rulebinder.text.names import counted

FORMATS = {"text": text.render, "json": json.render}


@click.command("lint")
@sources_argument
@click.option("--format", "format_", type=click.Choice(list(FORMATS)), default="text")
@click.option("--strict", is_flag=True, help="Fail on warnings too.")
def command(sources: tuple[Path, ...], format_: str, strict: bool) -> None:
    """Check briefing lengths and priority tags."""
    world = compile_world(load_settings(sources, "gm"), automatic_links=False)
    findings = lint.check(world)
    click.echo(FORMATS[format_](findings), nl=False)
    click.echo(
        f"{counted(len(findings), 'finding')} in {counted(len(world.entries), 'entry')}", err=True
    )
    raise SystemExit(int(lint.fails(findings, strict)))
