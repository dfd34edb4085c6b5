"""Which annotators agree more than their skill explains, as when one copies another.

Beyond chance, two who work apart agree as often as the product of their skills. So their agreement
is foretold by that of each with the rest, and of the rest among themselves. What is left over is
shared work, which must count once. It takes four annotators to show it.
"""

import math
from collections.abc import Sequence
from itertools import compress
from typing import NamedTuple

import numpy as np

from ssi.evidence.ballots import Ballots
from ssi.evidence.hand_set import (
    COPIERS_FADE,
    COPYING_PASSES,
    LEAST_COPIED,
    LEXICON_USES,
    MOST_PAIRS,
    SUREST,
)
from ssi.evidence.options import Array, Mask, Places
from ssi.targets.target import Target, lot

Copying = dict[tuple[str, str], float]
"""For two annotators, in both orders: the share of their answers that are one piece of work."""


class Overlaps(NamedTuple):
    """Each two annotators who have items in common."""

    first: Places
    second: Places
    counts: Array
    """Three rows: those items; the ones that they agree on; and how many of those chance explains."""


def copying(ballots: Ballots, times: Array, commonness: Array) -> Copying:
    """`times` says how many items each of the ballots' items stands for."""
    if len(ballots.names) < 4:
        return {}
    if not (kept := _sample(ballots.items)).all():
        times, commonness = times[kept], commonness[kept[ballots.choice]]
        ballots = Ballots(list(compress(ballots.items, kept)))
    if not (pairs := _pairs(ballots, times, commonness)):
        return {}
    shares = np.zeros(len(pairs.first))
    for _ in range(COPYING_PASSES):
        shares = _unexplained(pairs, (1 - shares) ** COPIERS_FADE)
    found = zip(
        *(each[shares >= LEAST_COPIED].tolist() for each in (*pairs[:2], shares)), strict=True
    )
    named = {(ballots.names[a], ballots.names[b]): share for a, b, share in found}
    return named | {(b, a): share for (a, b), share in named.items()}


def _sample(items: Sequence[Target]) -> Mask:
    """All the items, or in a large crowd every so many of them."""
    step = 1 + sum(math.comb(len(item.answers), 2) for item in items) // MOST_PAIRS
    if step == 1:
        return np.ones(len(items), bool)
    lots = [(*lot(item), item.backers(item.chosen[0])) for item in items]
    return np.isin(np.arange(len(items)), sorted(range(len(items)), key=lots.__getitem__)[::step])


def _pairs(b: Ballots, times: Array, commonness: Array) -> Overlaps | None:
    from scipy.sparse import csr_array  # slow to import, and small panels do without

    def by_pair(values: Array, places: Places, who: Places, weights: Array) -> csr_array:
        each = csr_array((values, (places, who)), (len(weights), len(b.names)))
        return csr_array((each.T * weights) @ each)

    # Wide answers overlap whatever their authors know, so only those of one sense are compared.
    narrow = 1.0 * (b.by_answer(b.said) == 1)
    together = by_pair(narrow, b.answered, b.annotator, times)
    first, second = together.nonzero()
    first, second = first[first < second], second[first < second]
    if not len(first):
        return None
    said, by_row = b.said * narrow[b.answer], times[b.choice]
    agreed = by_pair(said, b.row, b.annotator[b.answer], by_row)
    usual = _by_chance(b, said, times, commonness) * np.repeat(narrow, b.widths)
    by_chance = by_pair(
        usual, b.cell_row, np.repeat(b.annotator.astype(np.int32), b.widths), by_row
    )
    tables = together, agreed, by_chance
    return Overlaps(first, second, np.array([table[first, second] for table in tables]))


def _by_chance(b: Ballots, said: Array, times: Array, commonness: Array) -> Array:
    """By cell. By chance, each gives a sense as often as they do for the word's other uses."""
    distinct, own = np.unique(b.view_sense * len(b.names) + b.view_annotator, return_inverse=True)
    uses = np.bincount(own[b.cell_view[b.cell]], said * times[b.choice][b.row], len(distinct))
    cells: Array = uses.astype(float)[own].take(b.cell_view)
    cells[b.cell] = (cells[b.cell] - said).clip(0)
    cells += (LEXICON_USES * np.exp(commonness)).take(b.cell_row)
    cells /= np.repeat(np.add.reduceat(cells, b.firsts[:-1]), b.widths)
    return cells


def _unexplained(pairs: Overlaps, weights: Array) -> Array:
    def split(own: Array) -> Array:
        """For each pair: its own; its first's and its second's with the rest; and the rest's."""
        weighed = own * weights
        each = np.bincount(np.r_[pairs.first, pairs.second], np.r_[weighed, weighed])
        one, other = each[pairs.first] - weighed, each[pairs.second] - weighed
        return np.array([own, one, other, weighed.sum() - weighed - one - other])

    items, agreed, by_chance = map(split, pairs.counts)
    room, rate = items - by_chance + 1, (agreed + 1) / (items + 2)
    error = np.sqrt(rate * (1 - rate) * (items + 1)) / room
    # Each is taken a standard error the way that speaks against copying.
    own, one, other, rest = (agreed - by_chance) / room + error * [[-1], [1], [1], [-1]]
    foretold = (one.clip(0) * other.clip(0) / rest.clip(1e-6)).clip(0, SUREST)
    return np.where(rest > 0, (own - foretold) / (1 - foretold), 0).clip(0, 1).round(2)
