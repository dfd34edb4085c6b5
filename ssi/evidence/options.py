"""Many small choices in one set of arrays, with a row for each option of each choice."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
Mask = NDArray[np.bool_]
Places = NDArray[np.signedinteger[Any]]


class Options:
    def __init__(self, sizes: Iterable[int]) -> None:
        self.sizes = np.fromiter(sizes, np.intp)
        self.starts = np.cumsum(self.sizes) - self.sizes
        self.choice = np.repeat(np.arange(len(self.sizes)), self.sizes)
        """By row: the choice that it is an option of."""

    def among(self, rows: Mask) -> "Options":
        """With only these rows, and the choices that have any."""
        sizes = self.sums(rows)
        return Options(sizes[sizes > 0].astype(int))

    def any(self, rows: Mask) -> Mask:
        """By row: whether any of its choice's rows is among these."""
        return (self.sums(rows) > 0)[self.choice]

    def sums(self, rows: Array | Mask) -> Array:
        """By choice."""
        return np.bincount(self.choice, rows, len(self.sizes)).astype(float)

    def mean(self, rows: Array, among: Mask) -> Array:
        """By row: the mean of some of its choice's rows. That of none is 0."""
        means: Array = self.sums(np.where(among, rows, 0)) / self.sums(among).clip(1)
        return means[self.choice]

    def most(self, rows: Array) -> Array:
        """By row: the highest of its choice's rows."""
        return np.maximum.reduceat(rows, self.starts)[self.choice] if len(rows) else rows

    def shares(self, rows: Array) -> Array:
        shares: Array = rows / self.sums(rows)[self.choice]
        return shares

    def chances(self, log_odds: Array) -> Array:
        return self.shares(np.exp(log_odds - self.most(log_odds)))

    def split(self, rows: NDArray[Any]) -> list[list[Any]]:
        """A list for each choice."""
        values, ends = rows.tolist(), (self.starts + self.sizes).tolist()
        return [values[start:end] for start, end in zip(self.starts.tolist(), ends, strict=True)]


def ranges(starts: Places, lengths: Places) -> Places:
    """So many numbers from each start, end to end."""
    offsets = (starts - np.cumsum(lengths) + lengths).astype(np.int32)
    numbers = np.repeat(offsets, lengths)
    numbers += np.arange(len(numbers), dtype=np.int32)
    return numbers
