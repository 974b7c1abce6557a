"""Turning each entry's stems into each stem's entries. There are millions, so NumPy does it."""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from rulebinder.search import weights

Postings = dict[str, NDArray[np.int64]]


class Inverter:
    def __init__(self) -> None:
        self._bodies: list[bytes] = []
        self._priors: list[float] = []
        self._extras: list[tuple[int, int, int]] = []

    def add(self, body: bytes, prior: float, extras: Mapping[int, int]) -> None:
        """Take the next entry: its packed stem numbers, and impacts from outside its text."""
        number = len(self._bodies)
        self._bodies.append(body)
        self._priors.append(prior)
        self._extras += [(stem, number, round(prior * extra)) for stem, extra in extras.items()]

    def postings(self, stems: Sequence[str]) -> Postings:
        """For each stem, `entry number * LEVELS + impact`, rising."""
        size = len(self._bodies)
        in_text = np.frombuffer(b"".join(self._bodies), np.uint32).astype(np.int64)
        lengths = np.array([len(body) // 4 for body in self._bodies], np.int64)
        pairs, counts = np.unique(
            in_text * size + np.arange(size).repeat(lengths), return_counts=True
        )
        entries = pairs % size
        damping = weights.SATURATION * (0.5 + 0.5 * lengths[entries] / weights.USUAL_LENGTH)
        in_body = weights.IN_BODY * counts / (counts + damping)
        impacts = np.ceil(np.array(self._priors)[entries] * in_body).astype(np.int64)

        stem, entry, extra = np.array(self._extras, np.int64).reshape(-1, 3).T
        packed = np.concatenate([pairs, stem * size + entry]) * weights.LEVELS
        packed = np.sort(packed + np.concatenate([impacts, extra]), kind="stable")
        pairs, impacts = np.divmod(packed, weights.LEVELS)
        firsts = np.flatnonzero(np.diff(pairs, prepend=-1))
        stem, entry = np.divmod(pairs[firsts], size)
        merged = entry * weights.LEVELS + np.add.reduceat(impacts, firsts)

        starts = np.flatnonzero(np.diff(stem, prepend=-1)).tolist()
        runs = zip(stem[starts].tolist(), starts, [*starts[1:], len(merged)], strict=False)
        return {stems[number]: merged[start:end] for number, start, end in runs}
