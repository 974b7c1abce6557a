"""A progress bar for long work, shown only in a terminal."""

import sys
from collections.abc import Iterable, Iterator
from typing import TypeVar

import click

Item = TypeVar("Item")
FEWEST_STEPS = 20


def tracked(items: Iterable[Item], steps: int, label: str) -> Iterator[Item]:
    is_hidden = steps < FEWEST_STEPS or not sys.stderr.isatty()
    with click.progressbar(items, steps, label=label, file=sys.stderr, hidden=is_hidden) as bar:
        yield from bar
