"""What known senses teach. They move the weights, and so the confidence too."""

from collections import defaultdict
from collections.abc import Collection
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


def learnt(
    fit: Fit, cases: Cases, settled: Collection[Target], lessons: Lessons, held: Collection[str]
) -> tuple[Fit, Variances, Lessons]:
    """From disputes whose senses are known. Annotators who are `held` keep their weights.

    It also gives the answers that it has learnt from.
    """
    checked = _fair_samples(fit, cases, [item for item in settled if item.id not in lessons])
    lessons = {**lessons, **{item.id: item.settled for item in checked}}
    if not (taught := {item: lessons[item.id] for item in settled if item.id in lessons}):
        return fit, {}, lessons
    rows, right = cases.of_items(item in taught for item in cases.items) > 0, cases.marking(taught)
    # A sense that nobody chose has not been read, so it teaches only that they were all wrong.
    right = np.where(cases.any(right & cases.is_chosen), right & cases.is_chosen, ~cases.is_chosen)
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


def _fair_samples(fit: Fit, cases: Cases, checked: list[Target]) -> list[Target]:
    """The items of each source that has not recorded its corrections alone."""
    chances = fit.chances(cases)
    is_best: Mask = cases.is_chosen & (chances == _of_the_best(cases, chances))
    by_source = defaultdict(list)
    for item in checked:
        by_source[item.known and item.known.source].append(item)
    return [
        item
        for own in by_source.values()
        if is_best[cases.marking({i: i.settled for i in own})].sum() >= LEAST_CONFIRMED * len(own)
        for item in own
    ]
