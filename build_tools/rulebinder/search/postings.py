"""Each entry's stems become each stem's entries. There are millions, so NumPy does it."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import chain
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from rulebinder.search import weights

Postings = dict[str, NDArray[np.uint32]]


class Impacts(NamedTuple):
    """These are the impacts of one batch of entries."""

    size: int
    """The batch has this many entries."""
    stems: NDArray[np.uint32]
    counts: NDArray[np.uint32]
    """These say how many postings each of `stems` has."""
    postings: NDArray[np.uint32]
    """Each is `entry * LEVELS + impact`, stem after stem."""


def impacts_of(
    stems: NDArray[np.uint32], lengths: Sequence[int], extras: Sequence[Mapping[int, int]]
) -> Impacts:
    """`stems` holds the stem numbers of all the texts, and `lengths` says how many each has.

    An entry's `extras` come from outside its text. They are impacts by stem number.
    """
    size = len(lengths)
    pairs, counts = _runs(_sorted(_pairs(stems, lengths)))
    damping = weights.SATURATION * (0.5 + 0.5 * np.array(lengths) / weights.USUAL_LENGTH)
    impacts = np.ceil(weights.IN_BODY * counts / (counts + damping[pairs % size]))  # BM25
    outside = np.fromiter(chain.from_iterable(extras), np.uint32)
    others = _pairs(outside, list(map(len, extras)))
    order = others.argsort()
    extra = np.fromiter(chain.from_iterable(each.values() for each in extras), np.int64)
    others, extra = others[order], extra[order]
    # A stem may be both in an entry's text and outside it. The two impacts add up.
    at = pairs.searchsorted(others)
    is_both = np.append(pairs, -1)[at] == others
    impacts[at[is_both]] += extra[is_both]
    at, others, extra = at[~is_both], others[~is_both], extra[~is_both]
    own, entries = np.divmod(np.insert(pairs, at, others), size)
    postings = entries * weights.LEVELS + np.insert(impacts, at, extra)
    return Impacts(size, *(x.astype(np.uint32) for x in (*_runs(own), postings)))


def inverted(batches: Sequence[Impacts], stems: Iterable[str]) -> Postings:
    """Return, for each stem, its `entry number * LEVELS + impact` in rising order."""
    names = list(stems)
    sizes = np.zeros(len(names), np.int64)
    for batch in batches:
        sizes[batch.stems] += batch.counts
    ends = sizes.cumsum()
    free, joined, entry = ends - sizes, np.empty(sizes.sum(), np.uint32), 0
    for size, own, counts, postings in batches:
        # Each stem's run moves from its place in the batch to the stem's next free place.
        shifts = free[own] - (counts.cumsum(dtype=np.int64) - counts)
        joined[shifts.repeat(counts) + np.arange(len(postings))] = postings + entry * weights.LEVELS
        free[own] += counts
        entry += size
    runs = zip(names, sizes.tolist(), ends.tolist(), strict=True)
    return {stem: joined[end - size : end] for stem, size, end in runs if size}


def _pairs(stems: NDArray[np.uint32], lengths: Sequence[int]) -> NDArray[np.int64]:
    """Return `stem * entries + entry` for each of `stems`."""
    return stems.astype(np.int64) * len(lengths) + np.arange(len(lengths)).repeat(lengths)


def _sorted(numbers: NDArray[np.int64]) -> NDArray[np.int64]:
    """Numbers of half the width are sorted in half the time."""
    narrowest = np.min_scalar_type(numbers.max(initial=0))
    return np.sort(numbers.astype(narrowest)).astype(np.int64)


def _runs(ordered: NDArray[Any]) -> tuple[NDArray[Any], NDArray[np.int64]]:
    """Return each distinct number, and how often it comes."""
    is_edge = np.ones(len(ordered) + 1, bool)
    is_edge[1:-1] = ordered[1:] != ordered[:-1]
    edges = np.flatnonzero(is_edge)
    return ordered[edges[:-1]], edges[1:] - edges[:-1]
