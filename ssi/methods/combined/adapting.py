"""What a panel may move, and how: a scale for each group of terms, and a few weights singly.

`witness.py` moves them with no gold, and `learning.py` by known answers.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from dataclasses import replace

from ssi.evidence.base import Terms
from ssi.evidence.votes import ANNOTATOR
from ssi.methods.combined.fit import FREQUENCY, Fit
from ssi.methods.combined.logit import Example, Posterior, Weights, utilities
from ssi.methods.combined.survey import Case
from ssi.methods.combined.weights import group_of

Variances = dict[str, float]
"""Of annotators' weights, by name."""

ANNOTATOR_SPREAD, FREQUENCY_SPREAD = 1.2, 0.4
"""In log-odds, on the rare panel where they matter at all."""
SCALE_SPREAD = 0.3
_MOST_RATED = 100


def grouped(terms: Terms, weights: Weights, options: int) -> Terms:
    """What each group gives each option as things stand, beside the terms that move singly."""
    groups: dict[str, dict[str, Sequence[float]]] = defaultdict(dict)
    for name, values in terms.items():
        groups[group_of(name)][name] = values
    single = {name: values for name, values in terms.items() if _moves_singly(name)}
    return {group: utilities(own, weights, options) for group, own in groups.items()} | single


def _moves_singly(term: str) -> bool:
    return term == FREQUENCY or term.startswith(ANNOTATOR)


def neutral_weights(examples: Sequence[Example], more: Collection[str] = ()) -> dict[str, float]:
    """The weights of grouped terms that change nothing."""
    names = {FREQUENCY, *more, *(name for example in examples for name in example.terms)}
    return {name: float(not _moves_singly(name)) for name in names}


def annotator_spreads(disputes: Sequence[Case], held: Collection[str]) -> dict[str, float]:
    """The spreads of those who get a weight of their own. In a crowd, they are the busiest."""
    terms = (term for case in disputes for term in case.terms if term.startswith(ANNOTATOR))
    counts = Counter(term for term in terms if term.removeprefix(ANNOTATOR) not in held)
    too_few = sorted(counts.values(), reverse=True)[_MOST_RATED:] or [0]
    return {term: ANNOTATOR_SPREAD for term in sorted(counts) if counts[term] > too_few[0]}


def moved(fit: Fit, moves: Weights) -> Fit:
    ratings = {
        name: replace(own, weight=round(own.weight + moves.get(ANNOTATOR + name, 0), 3) + 0.0)
        for name, own in fit.ratings.items()
    }
    return replace(fit, ratings=ratings, frequency=round(fit.frequency + moves[FREQUENCY], 3) + 0.0)


def scaled(fit: Fit, by: Weights) -> Fit:
    scales = {group: round(fit.scales.get(group, 1) * scale, 3) for group, scale in by.items()}
    return replace(fit, scales={**fit.scales, **scales})


def variances_in(found: Posterior) -> Variances:
    variances = found.variances.items()
    return {term.removeprefix(ANNOTATOR): v for term, v in variances if term.startswith(ANNOTATOR)}
