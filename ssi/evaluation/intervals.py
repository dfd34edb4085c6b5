"""Agreement with 95% intervals. Both kinds treat the items as a sample, and the annotators as given."""

import math
from collections import Counter
from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

import numpy as np

from ssi.corpus.item import Item
from ssi.evaluation.agreement import labels_of
from ssi.evaluation.coefficients import krippendorff_alpha, unlike_pairs
from ssi.methods.combined.fit import Rating

_RESAMPLES = 500
_FEWEST_TO_RESAMPLE = 10


class Estimate(NamedTuple):
    value: float | None
    low: float | None = None
    high: float | None = None


def accuracy_of(rating: Rating) -> Estimate:
    """In percent."""
    return Estimate(100 * rating.accuracy, 100 * rating.low, 100 * rating.high)


def wilson(share: float, size: int) -> Estimate:
    """In percent."""
    z = 1.96**2 / size
    middle, half = share + z / 2, math.sqrt(z * share * (1 - share) + z**2 / 4)
    return Estimate(100 * share, 100 * (middle - half) / (1 + z), 100 * (middle + half) / (1 + z))


def agreement_intervals(items: Sequence[Item]) -> tuple[Estimate, Estimate]:
    """Pairwise agreement, counting each item as one trial; and Krippendorff's alpha, bootstrapped."""
    labels = [given for given in labels_of(items).values() if len(given) > 1]
    if not labels:
        return Estimate(None), Estimate(None)
    counts = [Counter(given.values()) for given in labels]
    pairs = sum(math.comb(len(given), 2) for given in labels)
    apart = sum(c[a] * c[b] for c in counts for a, b in combinations(c, 2) if not a & b)
    pairwise, alpha = wilson(1 - apart / pairs, len(labels)), krippendorff_alpha(labels).value
    if alpha is None or len(labels) < _FEWEST_TO_RESAMPLE:
        return pairwise, Estimate(alpha)
    rows: dict[frozenset[str], int] = {}
    cells = [
        (n, rows.setdefault(x, len(rows)), k) for k, c in enumerate(counts) for x, n in c.items()
    ]
    times, label, item = np.array(cells).T
    unlike = np.array([unlike_pairs(c.values()) / (c.total() - 1) for c in counts])
    draw, alphas = np.random.default_rng(0), []
    for _ in range(_RESAMPLES):
        weights = np.bincount(draw.integers(len(counts), size=len(counts)), minlength=len(counts))
        totals = np.bincount(label, times * weights[item])
        if expected := (totals.sum() ** 2 - totals @ totals) / (totals.sum() - 1):
            alphas.append(1 - unlike @ weights / expected)
    return pairwise, Estimate(alpha, *map(float, np.quantile(alphas, [0.025, 0.975])))
