"""Turning each entry's stems into each stem's entries. There are millions, so NumPy does it."""

from collections.abc import Sequence
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from rulebinder.search import weights

Postings = dict[str, NDArray[np.int64]]


class Inverter:
    """Takes a world's `size` entries a few at a time, which bounds the memory that it needs."""

    def __init__(self, size: int) -> None:
        self._size, self._done = size, 0
        self._packed = bytearray()
        """Each `(stem * size + entry) * LEVELS + impact`. Unlike an array, it grows in place."""

    def add(
        self, bodies: Sequence[bytes], priors: Sequence[float], extras: Sequence[Sequence[int]]
    ) -> None:
        """Each entry's packed stem numbers, and impacts from outside its text.

        Its `extras` are stem numbers and their impacts, by turns.
        """
        prior = np.array(priors)
        pairs, impacts = self._in_text(bodies, prior)
        stems, extra = np.fromiter(chain.from_iterable(extras), np.int64).reshape(-1, 2).T
        own = np.arange(len(bodies)).repeat([len(each) // 2 for each in extras])
        others, extra = stems * self._size + own + self._done, np.rint(prior[own] * extra)
        # A stem may be both in an entry's text and outside it. The two impacts add up.
        at = pairs.searchsorted(others)
        is_both = np.append(pairs, -1)[at] == others
        impacts[at[is_both]] += extra[is_both]
        for pair, impact in ((pairs, impacts), (others[~is_both], extra[~is_both])):
            self._packed += (pair * weights.LEVELS + impact.astype(np.int64)).tobytes()
        self._done += len(bodies)

    def postings(self, stems: Sequence[str]) -> Postings:
        """For each stem, `entry number * LEVELS + impact`, rising."""
        packed = np.frombuffer(self._packed, np.int64)
        packed.sort()
        span = self._size * weights.LEVELS
        edges = packed.searchsorted(np.arange(len(stems) + 1) * span).tolist()
        packed %= span or 1
        runs = zip(stems, edges, edges[1:], strict=False)
        return {stem: packed[start:end] for stem, start, end in runs if end > start}

    def _in_text(
        self, bodies: Sequence[bytes], prior: NDArray[np.float64]
    ) -> tuple[NDArray[np.int64], NDArray[np.float64]]:
        """Each `stem * size + entry`, rising, and its impact by BM25."""
        lengths = np.array([len(body) // 4 for body in bodies])
        numbers = np.arange(self._done, self._done + len(bodies)).repeat(lengths)
        stems = np.frombuffer(b"".join(bodies), np.uint32).astype(np.int64)
        pairs = np.sort(stems * self._size + numbers)
        firsts = np.flatnonzero(np.diff(pairs, prepend=-1))
        pairs, counts = pairs[firsts], np.diff(firsts, append=len(pairs))
        own = pairs % self._size - self._done
        damping = weights.SATURATION * (0.5 + 0.5 * lengths / weights.USUAL_LENGTH)
        return pairs, np.ceil(prior[own] * (weights.IN_BODY * counts / (counts + damping[own])))
