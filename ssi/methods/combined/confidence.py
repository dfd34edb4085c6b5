"""How many errors to expect of a run."""

import math
from collections.abc import Sequence

import numpy as np

from ssi.evidence.options import Array

_NINE_IN_TEN = 1.645
"""Standard deviations."""


def shifted(chances: Array, shift: float) -> Array:
    odds = chances * math.exp(shift)
    return odds / (odds + 1 - chances)


def expected_errors(confidences: Sequence[float], doubt: float) -> tuple[int, int]:
    """An interval meant to hold the true count on nine corpora in ten.

    It allows for luck, and for all the confidences being off by `doubt` in log-odds.
    """
    chances = np.array(confidences)
    expected, variance = (1 - chances).sum(), (chances * (1 - chances)).sum()
    luck = _NINE_IN_TEN * math.sqrt(variance)
    fewer, more = (
        math.hypot(luck, (shifted(chances, side * _NINE_IN_TEN * doubt) - chances).sum())
        for side in (1, -1)
    )
    return max(0, math.ceil(expected - fewer)), min(len(chances), math.floor(expected + more))
