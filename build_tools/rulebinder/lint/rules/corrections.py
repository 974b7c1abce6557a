"""These rules check a book's corrections file."""

from collections.abc import Iterator

from rulebinder.corrections.placing import file_of
from rulebinder.lint.finding import Fault, Place
from rulebinder.lint.registry import rule
from rulebinder.model import World

_ADVICE = "Give it words that only its entry has now, or delete it. `rulebinder review` does both."
_SECRET = "It hid a secret, so nothing is built or exported for players until it is mended."


@rule("error")
def stale_correction(world: World) -> Iterator[Fault]:
    """A correction finds no place in its book, finds several, or cannot apply there.

    This happens when a revision deletes or rewrites the words under `at`, or repeats them in
    another entry. If the correction hid a secret, every player output stops until it is mended,
    whatever severity this rule has. These examples are for a book with the correction
    `{at: A ghoul eats the dead, title: Ghoul}`.

    Bad:

    ```markdown
    ## Night Eater

    It digs up graves.
    ```

    Good:

    ```markdown
    ## Night Eater

    A ghoul eats the dead. It digs up graves.
    ```
    """
    for book in world.books:
        for correction, problem in book.stale_corrections:
            advice = f"{_SECRET}\n{_ADVICE}" if correction.hides else _ADVICE
            yield Fault(Place(file_of(correction), correction.line), problem, help=advice)
