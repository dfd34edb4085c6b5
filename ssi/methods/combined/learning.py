"""What known senses teach. They move the weights, and so the confidence too."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import replace

import numpy as np

from ssi.evidence.cases import Cases
from ssi.evidence.consensus import Lessons
from ssi.evidence.frequency import FREQUENCY
from ssi.evidence.hand_set import (
    ANNOTATOR_SPREAD,
    FREQUENCY_SPREAD,
    LEAST_CONFIRMED,
    SCALE_SPREAD,
    WIDE_SPREAD,
)
from ssi.evidence.options import Array, Mask
from ssi.evidence.votes import IN_DISPUTE
from ssi.lexicon.senses import Sense
from ssi.methods.combined.adapting import (
    Variances,
    annotator_terms,
    grouped,
    moved,
    scaled,
    variances_in,
)
from ssi.methods.combined.fit import Fit
from ssi.methods.combined.logit import Examples, Prior, estimate
from ssi.methods.combined.weights import TEXT
from ssi.targets.target import Target

Taught = dict[Target, Sequence[Sense]]


def learnt(
    fit: Fit, cases: Cases, settled: Collection[Target], lessons: Lessons, held: Collection[str]
) -> tuple[Fit, Variances, Lessons]:
    """From disputes whose senses are known. Annotators who are `held` keep their weights.

    It also gives the answers that it has learnt from.
    """
    taught = as_learnt(cases, fit.chances(cases), settled, lessons)
    lessons = {**lessons, **{item.id: senses for item, senses in taught.items()}}
    if not taught:
        return fit, {}, lessons
    rows, right = right_rows(cases, taught)
    terms = fit.tempered(cases)
    groups, annotators = grouped(terms, fit.weights, len(rows)), annotator_terms(cases, rows, held)
    single = {name: terms[name] for name in (FREQUENCY, IN_DISPUTE) if name in terms}
    scales = dict.fromkeys([*TEXT, "skill"], SCALE_SPREAD) | {"count": WIDE_SPREAD}
    free = scales | {FREQUENCY: FREQUENCY_SPREAD / 2, IN_DISPUTE: WIDE_SPREAD}
    found = estimate(
        Examples(cases, groups | annotators | single, right.astype(float)).among(rows),
        dict.fromkeys([*groups, *scales], 1),
        [Prior(free), Prior(free | dict.fromkeys(annotators, ANNOTATOR_SPREAD))],
    )
    fit = scaled(moved(fit, found.weights), {name: max(0, found.weights[name]) for name in scales})
    fit = replace(fit, shift=round(fit.shift + found.weights[IN_DISPUTE], 3))
    sure = _of_the_best(cases, fit.chances(cases))[cases.starts][rows[cases.starts]]
    doubt = (fit.doubt**-2 + sure @ (1 - sure)) ** -0.5
    return replace(fit, doubt=round(float(doubt), 3)), variances_in(found), lessons


def _of_the_best(cases: Cases, chances: Array) -> Array:
    """By row: the chance of the likeliest of its item's chosen senses."""
    return cases.most(chances * cases.is_chosen)


def as_learnt(cases: Cases, chances: Array, items: Collection[Target], lessons: Lessons) -> Taught:
    """The lessons among some items, and the checks of each source that has not only corrected."""
    is_best: Mask = cases.is_chosen & (chances == _of_the_best(cases, chances))
    taught = {item: lessons[item.id] for item in items if item.id in lessons}
    by_source: dict[str, Taught] = defaultdict(dict)
    for item in items:
        if item.known and item.known.is_checked and item.known.senses and item not in taught:
            by_source[item.known.source][item] = item.known.senses
    for own in by_source.values():
        if is_best[cases.marking(own)].sum() >= LEAST_CONFIRMED * len(own):
            taught |= own
    return taught


def right_rows(cases: Cases, taught: Taught) -> tuple[Mask, Mask]:
    """The rows of the items that are taught, and those of their right senses."""
    rows, right = cases.of_items(item in taught for item in cases.items) > 0, cases.marking(taught)
    # A sense that nobody chose has not been read, so it teaches only that they were all wrong.
    chosen = right & cases.is_chosen
    return rows, np.where(cases.any(chosen), chosen, ~cases.is_chosen)
