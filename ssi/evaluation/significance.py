"""Whether a difference could be luck.

One item may be tried with several pairs of annotators, and those outcomes are not independent, so
the resampling draws whole items.
"""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.stats import chi2_contingency

from ssi.evaluation.scoring import Tally

RESAMPLES = 2_000

Counts = NDArray[np.float64]
"""A row an item, with the fields of a `Tally`."""


def by_item(items: Sequence[str], credits: Sequence[float | None]) -> Counts:
    _, rows = np.unique(items, return_inverse=True)
    counts = np.zeros((rows.max() + 1, 3))
    np.add.at(counts, rows, [(credit or 0, credit is not None, 1) for credit in credits])
    return counts


def confidence_interval(counts: Counts, seed: int) -> tuple[float, float]:
    """Of F1: the middle 95% of a bootstrap."""
    draws = (rng.integers(len(counts), size=len(counts)) for rng in _resamples(seed))
    samples = [_f1(np.bincount(drawn, minlength=len(counts)) @ counts) for drawn in draws]
    low, high = np.percentile(samples, [2.5, 97.5])
    return float(low), float(high)


def paired_test(a: Counts, b: Counts, seed: int) -> float:
    """The two-sided p of the difference in F1, by swapping the two methods' answers at random."""
    first, second, change = a.sum(axis=0), b.sum(axis=0), (b - a)[(a != b).any(axis=1)]
    swaps = (rng.integers(2, size=len(change)) @ change for rng in _resamples(seed))
    observed = abs(_f1(first) - _f1(second)) - 1e-9
    as_large = sum(abs(_f1(first + swap) - _f1(second - swap)) >= observed for swap in swaps)
    return (as_large + 1) / (RESAMPLES + 1)


def chi_squared(a: Tally, b: Tally) -> float | None:
    """The paper's test: the p of two recalls being equal. `None` if both are 0, or both 100."""
    table = np.array([[tally.right, tally.items - tally.right] for tally in (a, b)])
    if not table.sum(axis=0).all():
        return None
    return float(chi2_contingency(table, correction=False).pvalue)


def _f1(totals: Counts) -> float:
    return Tally(*totals).f1


def _resamples(seed: int) -> Iterator[np.random.Generator]:
    rng = np.random.default_rng(abs(seed))
    return (rng for _ in range(RESAMPLES))
