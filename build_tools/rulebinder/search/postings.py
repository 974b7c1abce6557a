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
        self._packed = [np.empty(0, np.int64)]
        """`(stem * size + entry) * LEVELS + impact`"""

    def add(
        self, bodies: Sequence[bytes], priors: Sequence[float], extras: Sequence[Sequence[int]]
    ) -> None:
        """Each entry's packed stem numbers, and impacts from outside its text.

        Its `extras` are stem numbers and their impacts, by turns.
        """
        prior = np.array(priors)
        numbers = np.arange(self._done, self._done + len(bodies))
        lengths = np.array([len(body) // 4 for body in bodies])
        stems = np.frombuffer(b"".join(bodies), np.uint32).astype(np.int64)
        pairs = np.sort(stems * self._size + numbers.repeat(lengths))
        firsts = np.flatnonzero(np.diff(pairs, prepend=-1))
        pairs, counts = pairs[firsts], np.diff(firsts, append=len(pairs))
        own = pairs % self._size - self._done
        damping = weights.SATURATION * (0.5 + 0.5 * lengths / weights.USUAL_LENGTH)
        in_body = np.ceil(prior[own] * (weights.IN_BODY * counts / (counts + damping[own])))

        stems, extra = np.fromiter(chain.from_iterable(extras), np.int64).reshape(-1, 2).T
        own = np.arange(len(bodies)).repeat([len(each) // 2 for each in extras])
        pairs = np.concatenate([pairs, stems * self._size + numbers[own]])
        impacts = np.concatenate([in_body, np.rint(prior[own] * extra)]).astype(np.int64)
        self._packed.append(pairs * weights.LEVELS + impacts)
        self._done += len(bodies)

    def postings(self, stems: Sequence[str]) -> Postings:
        """For each stem, `entry number * LEVELS + impact`, rising."""
        packed = np.concatenate(self._packed)
        self._packed.clear()
        packed.sort()
        # A stem may be both in an entry's text and outside it. The two impacts add up.
        is_first = np.ones(len(packed), bool)
        is_first[1:] = (packed[1:] ^ packed[:-1]) >= weights.LEVELS
        seconds = np.flatnonzero(~is_first)
        packed[seconds - 1] += packed[seconds] % weights.LEVELS
        packed = packed[is_first]
        span = self._size * weights.LEVELS
        edges = packed.searchsorted(np.arange(len(stems) + 1) * span).tolist()
        packed %= span or 1
        runs = zip(stems, edges, edges[1:], strict=False)
        return {stem: packed[start:end] for stem, start, end in runs if end > start}
