"""What a panel may move, and how: a scale for each group of terms, and a few weights singly.

`witness.py` moves them with no gold, and `learning.py` by known answers.
"""

from collections import Counter, defaultdict
from collections.abc import Collection
from dataclasses import replace

from ssi.evidence.cases import Cases, Terms
from ssi.evidence.frequency import FREQUENCY
from ssi.evidence.hand_set import MOST_RATED
from ssi.evidence.options import Mask
from ssi.evidence.votes import CHOSEN, backing
from ssi.methods.combined.fit import Fit
from ssi.methods.combined.logit import Posterior, Weights, weighted
from ssi.methods.combined.weights import group_of

Variances = dict[str, float]
"""Of annotators' weights, by name."""

_ANNOTATOR = "annotator:"


def grouped(terms: Terms, weights: Weights, rows: int) -> Terms:
    """What each group gives each option as things stand. With weights of 1, they change nothing."""
    groups: dict[str, Terms] = defaultdict(dict)
    for name, values in terms.items():
        groups[group_of(name)][name] = values
    return {group: weighted(own, weights, rows) for group, own in groups.items()}


def annotator_terms(cases: Cases, rows: Mask, held: Collection[str]) -> Terms:
    """A term for each annotator of these rows' items who may get a weight of their own."""
    if CHOSEN not in cases.terms:
        return {}
    items = (item for item, count in zip(cases.items, cases.sums(rows), strict=True) if count)
    counts = Counter(name for item in items for name in item.answers if name not in held)
    too_few, *_ = sorted(counts.values(), reverse=True)[MOST_RATED:] or [0]
    busiest = sorted(name for name in counts if counts[name] > too_few)
    return {_ANNOTATOR + name: backing(cases, {name: 1}) for name in busiest}


def moved(fit: Fit, moves: Weights) -> Fit:
    ratings = {
        name: replace(own, weight=round(own.weight + moves.get(_ANNOTATOR + name, 0), 3) + 0.0)
        for name, own in fit.ratings.items()
    }
    return replace(fit, ratings=ratings, frequency=round(fit.frequency + moves[FREQUENCY], 3) + 0.0)


def scaled(fit: Fit, by: Weights) -> Fit:
    scales = {group: round(fit.scales.get(group, 1) * scale, 3) for group, scale in by.items()}
    return replace(fit, scales={**fit.scales, **scales})


def variances_in(found: Posterior) -> Variances:
    own = {term: v for term, v in found.variances.items() if term.startswith(_ANNOTATOR)}
    return {term.removeprefix(_ANNOTATOR): variance for term, variance in own.items()}
