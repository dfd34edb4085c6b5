"""The text as an independent witness. Where it has seen no votes, it and they can test each other.

First the answers show how far each part of the text can be believed in this corpus. Then the
annotators and frequency get the weights under which the votes best foretell what is believed:

    maximise Σ log Σ P(sense | votes, frequency) × likelihood(text | sense)

So two who share their errors do not outvote a better one.
"""

from collections.abc import Collection
from dataclasses import replace

import numpy as np

from ssi.evidence.cases import Cases
from ssi.evidence.frequency import FREQUENCY
from ssi.evidence.hand_set import (
    ANNOTATOR_SPREAD,
    BIAS_PRIOR,
    FREQUENCY_SPREAD,
    GOOD_ENOUGH,
    LEAST_FOR_DEFINITIONS,
    OUTVOTED,
    SCALE_SPREAD,
    SELDOM,
    USUAL_BIAS,
    WIDE_SPREAD,
)
from ssi.evidence.options import Array, Mask
from ssi.evidence.precedents import COMMONNESS
from ssi.methods.combined.adapting import (
    Variances,
    annotator_terms,
    grouped,
    moved,
    scaled,
    variances_in,
)
from ssi.methods.combined.fit import Fit
from ssi.methods.combined.logit import Examples, Prior, Weights, estimate, weighted
from ssi.methods.combined.weights import TEXT, WITNESS, group_of


def witnessed(
    fit: Fit, cases: Cases, read: Mask, held: Collection[str] = (), only_annotators: bool = False
) -> tuple[Fit, Variances]:
    """From the rows that were `read`. It also gives the variance of each annotator's weight.

    Those who are `held` keep their weights.
    """
    if not read.any():
        return fit, {}
    witness = _Witness(fit, cases, read)
    believed = witness.believed()
    weights = replace(fit, scales={**fit.scales, **believed}).weights
    moves, variances = witness.moves(weights, held)
    if only_annotators:
        return moved(fit, moves | {FREQUENCY: 0}), variances
    believed["gloss-similarity"] = max(LEAST_FOR_DEFINITIONS, believed["gloss-similarity"])
    return scaled(moved(fit, moves), believed), variances


class _Witness:
    def __init__(self, fit: Fit, cases: Cases, read: Mask) -> None:
        self.fit, self.cases, self.read = fit, cases, read
        self.terms, self.rows = fit.terms(cases), len(read)
        support = fit.consensus.support(cases.ballots, cases.commonness).as_rated
        self.votes = self._behind_the_best(cases.of_ballots(support))
        self.frequency = self._centred(self.terms.get(FREQUENCY, np.zeros(self.rows)))

    def believed(self) -> dict[str, float]:
        """A scale for each part of the text, which is under 1 if it does not foretell the answers."""
        shipped = self.fit.shipped.items()
        weights = {term: w for term, w in shipped if group_of(term) in (*TEXT, "dictionary")}
        weights |= dict.fromkeys([FREQUENCY, COMMONNESS], 0.5)  # a start, which is free
        groups, free = grouped(self.terms, weights, self.rows), [*TEXT, "frequency", "precedents"]
        priors = [
            Prior(dict.fromkeys(free, SCALE_SPREAD)),
            Prior(dict.fromkeys(free, WIDE_SPREAD), SELDOM),
        ]
        examples = Examples(self.cases, groups, np.exp(self.votes)).among(self.read)
        found = estimate(examples, dict.fromkeys([*groups, *free], 1), priors).weights
        return {group: min(1, max(0, found[group] / GOOD_ENOUGH)) for group in TEXT}

    def moves(self, weights: Weights, held: Collection[str]) -> tuple[dict[str, float], Variances]:
        """How far the text moves the weights of the annotators and of frequency."""
        cases, groups = self.cases, grouped(self.terms, weights, self.rows)
        text = self._centred(weighted(groups, dict.fromkeys(WITNESS, 1), self.rows))
        bias, disputes = self._bias_to_the_common(text), self.read & cases.is_disputed
        heard = disputes & cases.any(text != 0)
        fair = self._less_standing_bias(text - bias * self.frequency, heard)
        rest = {group: values for group, values in groups.items() if group not in TEXT}
        annotators = annotator_terms(cases, disputes, held)
        terms = rest | annotators | {FREQUENCY: self.frequency}
        examples = Examples(cases, terms, np.exp(self._behind_the_best(fair))).among(heard)
        own, common = dict.fromkeys(annotators, ANNOTATOR_SPREAD), {FREQUENCY: FREQUENCY_SPREAD}
        priors = [
            Prior({}),
            Prior(own, SELDOM),
            Prior(common, SELDOM),
            Prior(own | common, SELDOM**2),
        ]
        found = estimate(examples, dict.fromkeys(rest, 1.0) | {FREQUENCY: bias}, priors)
        moves = {term: self.fit.shipped["witness.annotators"] * found.weights[term] for term in own}
        moves[FREQUENCY] = self.fit.shipped["witness.frequency"] * (found.weights[FREQUENCY] - bias)
        return moves, variances_in(found)

    def _bias_to_the_common(self, text: Array) -> float:
        """How much the text gives even a wrong sense for each unit of log frequency."""
        cases = self.cases
        sizes = cases.sums(self.read & cases.is_disputed)
        variances = cases.sums(text**2)[sizes > 0] / (sizes[sizes > 0] - 1)
        spread = np.sqrt(variances.sum() / max(1, len(variances)))
        wrong = self.read & (self.votes < -OUTVOTED) & cases.any(text != 0)
        logs = wrong * (self.frequency - cases.mean(self.frequency, wrong))
        return float((BIAS_PRIOR * USUAL_BIAS * spread + logs @ text) / (BIAS_PRIOR + logs @ logs))

    def _less_standing_bias(self, text: Array, heard: Mask) -> Array:
        """The text may favour a sense in every use of its word, and so whoever always gives it."""
        sense = self.cases.of_ballots(self.cases.ballots.sense.astype(float)).astype(int)
        totals, uses = np.bincount(sense, heard * text), np.bincount(sense, heard).clip(1)
        elsewhere: Array = (totals[sense] - text) / uses[sense]
        return text - elsewhere

    def _centred(self, values: Array) -> Array:
        return np.where(self.read, values - self.cases.mean(values, self.read), 0).round(9)

    def _behind_the_best(self, values: Array) -> Array:
        """Each less the highest of its item's. The rows that were not read have 0."""
        best = self.cases.most(np.where(self.read, values, -np.inf))
        return np.where(self.read, values - best, 0)
