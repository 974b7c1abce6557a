"""Rules about what is kept from the players."""

from collections.abc import Iterator

from rulebinder.audience import stray_marks
from rulebinder.lint.finding import Fault
from rulebinder.lint.registry import place_of, rule
from rulebinder.model import World


@rule("error")
def stray_secret_mark(world: World) -> Iterator[Fault]:
    """A mark of secrecy hides nothing where it stands.

    The player edition refuses to build until it is mended, whatever severity this rule has.

    Bad:

    ```markdown
    ## Mayor

    He is kind. ||He serves the lich.
    ```

    Good:

    ```markdown
    ## Mayor

    He is kind. ||He serves the lich.||
    ```
    """
    for entry in (x for x in world.entries if not world.book[x.book].file):
        for line, advice in stray_marks(entry, has_secrets=True):
            yield Fault(place_of(world, entry, line), advice, entry)
