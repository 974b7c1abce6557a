"""An entry's links stay in the cache until its batch changes, or an entry that it may mention."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rulebinder.link.index import NameIndex
from rulebinder.link.matcher import Matcher
from rulebinder.link.page import Linked
from rulebinder.link.rendering import Batch, Parsed, Stamp
from rulebinder.support.cache import Cache, digest

MOST_CHANGED = 1 / 4
"""Once this share of the targets has changed, most entries mention one."""


class Reuse(NamedTuple):
    keys: dict[str, str]
    """A batch's key leads to the key of its links, if those may be cached."""
    pages: dict[int, Linked]
    """These entries, by position, are as they were, though others of their batch are not."""


class _Run(NamedTuple):
    """This says under which keys the links to these targets are cached."""

    stamps: list[Stamp]
    keys: dict[str, str]


def reusable(
    step: str, index: NameIndex, batches: Sequence[tuple[Batch, Parsed]], cache: Cache
) -> Reuse:
    """Compare the targets with those of the last run, and note them for the next."""
    stamps = [stamp for _, parsed in batches for stamp in parsed.stamps]
    if not (cache.folder and all(own for own, _ in stamps) and (common := index.key())):
        return Reuse({}, {})
    earlier = cache.load(f"{step}-keys", common) or _Run([], {})
    # A picture's file may come or go while its entry stays the same.
    cached = [(batch, parsed) for batch, parsed in batches if batch.key and not parsed.has_pictures]
    everything = digest(common, stamps)
    keys = {batch.key: digest(everything, batch.key) for batch, _ in cached}
    pages: dict[int, Linked] = {}
    for batch, stale in _stale_entries(earlier, stamps, cached):
        if not stale:
            keys[batch.key] = earlier.keys[batch.key]
        elif linked := cache.load(step, earlier.keys[batch.key]):
            pages |= {batch.start + at: page for at, page in enumerate(linked) if at not in stale}
    cache.keep_only(f"{step}-keys", {common})
    if (run := _Run(stamps, keys)) != earlier:
        cache.save(f"{step}-keys", common, run)
    return Reuse(keys, pages)


def _stale_entries(
    earlier: _Run, stamps: list[Stamp], batches: Sequence[tuple[Batch, Parsed]]
) -> Iterator[tuple[Batch, set[int]]]:
    """Yield the batches whose earlier links are of use, with the places of those that are not."""
    known = [(batch, parsed) for batch, parsed in batches if batch.key in earlier.keys]
    if not known or stamps == earlier.stamps:
        yield from ((batch, set()) for batch, _ in known)
        return
    changed = set(stamps).symmetric_difference(earlier.stamps)
    before, now = ([x for x in own if x not in changed] for own in (earlier.stamps, stamps))
    # The order of the entries settles ties.
    if before == now and len(stamps) - len(now) <= len(stamps) * MOST_CHANGED:
        matcher = Matcher({key for _, names in changed for key in names.splitlines()})
        for batch, parsed in known:
            mentioning = (at for at, text in enumerate(parsed.texts) if matcher.find(text))
            yield batch, {*mentioning, *parsed.with_requests}
