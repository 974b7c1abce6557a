"""Rules about calculators and status trackers."""

from collections.abc import Iterator

from rulebinder import play
from rulebinder.errors import SourceError
from rulebinder.lint.finding import Fault
from rulebinder.lint.registry import place_of, rule
from rulebinder.markup.parser import parser
from rulebinder.model import World


@rule("error")
def invalid_widget(world: World) -> Iterator[Fault]:
    """A calculator or a status block has a fault, so the page shows it as code.

    Its YAML must parse, and each formula may use only the names declared above it.

    Bad:

    ````markdown
    ## Carrying

    ```calculator
    inputs: {strength: 10}
    show: {Pounds: "{strenght * 15}"}
    ```
    ````

    Good:

    ````markdown
    ## Carrying

    ```calculator
    inputs: {strength: 10}
    show: {Pounds: "{strength * 15}"}
    ```
    ````
    """
    for entry in (x for x in world.entries if "<pre" in x.html):
        for token in parser().parse(entry.markdown):
            if (kind := token.info.strip().lower()) in play.WIDGETS and token.map:
                try:
                    play.declared(kind, token.content)
                except SourceError as error:
                    line = entry.lines[min(token.map[0] + (error.line or 0), len(entry.lines) - 1)]
                    yield Fault(
                        place_of(world, entry, line), f"in this {kind}: {error.problem}", entry
                    )
