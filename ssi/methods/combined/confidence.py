"""The chance that a decision is right, and how many errors to expect of a run."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ssi.evidence.base import Terms
from ssi.evidence.judge import backing
from ssi.methods.combined.fit import Fit
from ssi.methods.combined.logit import SELDOM, Example, Prior, estimate, probabilities
from ssi.methods.combined.weights import UNFITTED
from ssi.targets.target import Target

_OUTSTANDING = 3
"""A wider gap between two annotators' weights says no more."""
_FAR_OFF = 2
"""In log-odds: how far the confidence is off on the rare corpus that is unlike any other."""
_NINE_IN_TEN = 1.645
"""Standard deviations."""


def confidence(fit: Fit, item: Target, among_chosen: float = 1) -> float:
    """The chance that a sense is right, given its chance if one of the annotators' senses is."""
    if not item.answers:
        return among_chosen
    weights = {**fit.shipped["anyone-right"], **UNFITTED}
    chance = among_chosen * probabilities(anyone_right_terms(fit, item), weights, 2)[0]
    return shifted(chance, fit.shift) if item.disputed else chance


def anyone_right_terms(fit: Fit, item: Target) -> Terms:
    """Two options: that some annotator is right, and that none is."""
    others = len(item.senses) - sum(sense in item.senses.shares for sense in item.chosen)
    refused = any(sense.is_refusal for sense in item.chosen)
    skills = map(fit.consensus.skill_of, item.answers)
    weights = [fit.ratings[name].weight for name in item.answers if name in fit.ratings] or [0]
    terms = {
        "base": 1,
        # −log P(nobody knew the sense), which grows with the annotators' number and skill.
        "knowledge": math.log(-sum(math.log1p(-skill) for skill in skills)),
        "disputed": item.disputed,
        "one-stands-out": min(_OUTSTANDING, max(weights) - min(weights)),
        # Annotators who fall back on common senses are wrong together.
        "frequency": fit.frequency,
        "no-other-sense": not others,
        "none-in-dictionary": others == len(item.senses) > 0 and not refused,
        "judge.backing": backing(item, item.chosen),
    }
    return {name: [float(value), 0.0] for name, value in terms.items()}


def calibrated(fit: Fit, marked: Sequence[tuple[float, bool]]) -> Fit:
    """Shifted to suit some disputes' confidences, each with whether its decision was right."""
    examples = [
        Example({"as-given": [math.log(p), math.log1p(1e-9 - p)], "shift": [1, 0]}, [y, not y])
        for p, y in marked
    ]
    priors = [Prior({"shift": fit.doubt}), Prior({"shift": _FAR_OFF}, SELDOM)]
    found = estimate(examples, {"as-given": 1, "shift": 0}, priors)
    doubt = min(fit.doubt, math.sqrt(found.variances["shift"]))
    return replace(fit, shift=round(fit.shift + found.weights["shift"], 3), doubt=round(doubt, 3))


def shifted(chance: float, shift: float) -> float:
    odds = chance * math.exp(shift)
    return odds / (odds + 1 - chance)


def expected_errors(confidences: Sequence[float], doubt: float) -> tuple[int, int]:
    """An interval meant to hold the true count on nine corpora in ten.

    It allows for luck, and for all the confidences being off by `doubt` in log-odds.
    """
    chances = np.array(confidences)
    expected, variance = (1 - chances).sum(), (chances * (1 - chances)).sum()
    luck = _NINE_IN_TEN * math.sqrt(variance)
    fewer, more = (
        math.hypot(luck, sum(shifted(c, side * _NINE_IN_TEN * doubt) - c for c in confidences))
        for side in (1, -1)
    )
    return max(0, math.ceil(expected - fewer)), min(len(chances), math.floor(expected + more))
