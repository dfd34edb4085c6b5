"""A lower bound on the accuracy of the items that no one has reviewed, from a random sample of them.

It is a confidence sequence by betting, for sampling without replacement. Suppose that R errors are
left. That gives each draw's chance p of being an error, and a bet on its being right multiplies a
stake by 1 + λ(p - error). If R is true the bets are fair, and by Ville's inequality the stake ever
grows twentyfold with a chance under 5%. So every R under which it has done so is ruled out, whenever
and however often one looks.
"""

import math
from bisect import bisect_left
from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from ssi.corpus.item import Item
from ssi.corpus.panel import Panel
from ssi.corpus.result import Result
from ssi.lexicon.senses import NO_SENSE
from ssi.review.scope import is_unreviewed, random_order
from ssi.support.wording import counted
from ssi.work.events import REVIEWED

RISK = 0.05
_BETS = np.array([[0.1], [0.2], [0.3], [0.45], [0.6], [0.8], [0.99]])
"""The stake is spread over these values of λ."""


class Checked(NamedTuple):
    """An item's first review."""

    when: str
    sampled: bool
    wrong: bool | None
    """Whether the result was, if that is known."""


class Bound(NamedTuple):
    checked: int
    wrong: int
    unreviewed: int
    accuracy: float
    waiting: int
    """Checks that do not count until an item that was drawn before them is reviewed too."""

    def __str__(self) -> str:
        found = f"Spot check: {self.wrong:,} of {counted(self.checked, 'random item')} wrong."
        if not self.unreviewed:
            return f"{found} No item is left unreviewed."
        later = f" Another {self.waiting:,} will count once the skipped items are reviewed."
        return (
            f"{found} With 95% confidence, at least {math.floor(1000 * self.accuracy) / 10}% of the "
            f"{counted(self.unreviewed, 'item')} that no one has reviewed are right."
        ) + later * bool(self.waiting)


def spot_check(result: Result) -> Bound | None:
    return bound_of(result.panel, result.made_by.method, result.run.moved)


def bound_of(panel: Panel, method: str | None, moved: str) -> Bound | None:
    """`None` unless the sample of this panel and method has been begun."""
    if not any(event.sample for item in panel.items() for event in item.history):
        return None
    name, order = random_order(panel, method, moved)
    reviews = [None if is_unreviewed(item) else _first_review(item, name) for item in order]
    return lower_bound(reviews) if any(r and r.sampled for r in reviews) else None


def lower_bound(order: Sequence[Checked | None]) -> Bound:
    """`order` has every item, as the sample draws them, with `None` for the unreviewed.

    The sample counts up to the first of those, so that skipping hard items cannot flatter it. Other
    reviews may come at any time: they take items, and known errors, out of what is drawn from.
    """
    reviewed = [review for review in order if review]
    left = len(order) - len(reviewed)
    prefix = reviewed[: order.index(None)] if left else reviewed
    # An item is a draw if it was still unreviewed when the sample reached it, however it was reviewed.
    reached = accumulate((r.when if r.sampled else "~" for r in reversed(prefix)), min)
    passed = list(zip(prefix, reversed(list(reached)), strict=True))
    draws = [(review, when) for review, when in passed if review.when >= when]
    others = sorted(
        [review for review, when in passed if review.when < when] + reviewed[len(prefix) :],
        key=lambda review: review.when,
    )
    later = np.array([bisect_left(others, when, key=lambda r: r.when) for _, when in draws], int)
    wrong = np.array([review.wrong is not False for review, _ in draws], int)
    among = left + np.arange(len(draws), 0, -1) + len(others) - later
    found_by_others = np.cumsum([0, *(bool(review.wrong) for review in others)])
    sure = np.cumsum([bool(review.wrong) for review, _ in reversed(draws)])[::-1]
    found = sure + found_by_others[-1] - found_by_others[later]

    def is_ruled_out(errors: int) -> bool:
        stakes = np.cumsum(np.log1p(_BETS * ((errors + found) / among - wrong)), axis=1)
        return bool((np.exp(np.minimum(stakes, 50)).mean(axis=0) >= 1 / RISK).any())

    most = max(0, bisect_left(range(left + 1), True, key=is_ruled_out) - 1)
    waiting = sum(review.sampled for review in reviewed[len(prefix) :])
    return Bound(len(draws), int(wrong.sum()), left, 1 - most / max(1, left), waiting)


def _first_review(item: Item, sample: str) -> Checked:
    events = [event for event in item.history if event.status == REVIEWED]
    first = next((event for event in events if event.sample == sample), events[0])
    if first.suggested is None:
        return Checked(first.when, False, None)
    right = set(first.names)
    if item.review and item.review.edition == first.edition:  # or their labels may differ
        right = set(item.review.names) if first.edition else {s.key for s in item.reviewed}
    wrong = (right or {NO_SENSE.key}).isdisjoint(first.suggested or [NO_SENSE.key])
    return Checked(first.when, first.sample == sample, wrong)
