"""The text as an independent witness. It has seen no votes, so it and they can test each other.

First the answers show how far each part of the text can be believed in this corpus. Then the
annotators and frequency get the weights under which the votes best foretell what is believed:

    maximise Σ log Σ P(sense | votes, frequency) × likelihood(text | sense)

So two who share their errors do not outvote a better one.
"""

import math
from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import replace
from statistics import fmean

from ssi.evidence.ballots import word_of
from ssi.methods.combined.adapting import (
    FREQUENCY_SPREAD,
    SCALE_SPREAD,
    Variances,
    annotator_spreads,
    grouped,
    moved,
    neutral_weights,
    scaled,
    variances_in,
)
from ssi.methods.combined.fit import FREQUENCY, Fit
from ssi.methods.combined.logit import (
    SELDOM,
    Example,
    Prior,
    Weights,
    estimate,
    likelihoods,
    utilities,
)
from ssi.methods.combined.survey import Case
from ssi.methods.combined.weights import TEXT, group_of

_USELESS_SPREAD = 1
"""Of a scale, on the rare corpus of which some evidence knows nothing."""
_GOOD_ENOUGH = 0.7
"""Evidence that holds in full on disputes may foretell agreed answers only this well."""
_LEAST_FOR_DEFINITIONS = 0.75
"""Agreed answers are a poor test of them, so in a decision they keep this much whatever it shows."""
_USUAL_BIAS, _BIAS_PRIOR = 0.15, 400
"""The text favours common senses by about this share of its spread; and what that guess is worth."""
_OUTVOTED = 2
"""A sense that trails by so much in the votes' log-odds is taken to be wrong."""


def witnessed(
    fit: Fit, cases: Sequence[Case], held: Collection[str] = (), only_annotators: bool = False
) -> tuple[Fit, Variances]:
    """With the variance of each annotator's weight. Those `held` keep their weights."""
    supports = fit.consensus.votes([case.item for case in cases])
    votes = [
        [s.as_rated(sense) for sense in c.senses] for c, s in zip(cases, supports, strict=True)
    ]
    believed = _believed(fit, cases, votes)
    weights = replace(fit, scales={**fit.scales, **believed}).disputes
    moves, variances = _moves(fit, cases, votes, weights, held)
    if only_annotators:
        return moved(fit, moves | {FREQUENCY: 0}), variances
    believed["gloss-similarity"] = max(_LEAST_FOR_DEFINITIONS, believed["gloss-similarity"])
    return scaled(moved(fit, moves), believed), variances


def _believed(fit: Fit, cases: Sequence[Case], votes: list[list[float]]) -> dict[str, float]:
    """A scale for each part of the text, which is under 1 if it does not foretell the answers."""
    shipped = fit.shipped["dispute"].items()
    weights = {term: w for term, w in shipped if group_of(term) in (*TEXT, "dictionary")}
    weights |= dict.fromkeys([FREQUENCY, "precedents.commonness"], 0.5)  # a start, which is free
    examples = [
        Example(grouped(terms, weights, len(senses)), likelihoods(own))
        for (_, senses, terms), own in zip(cases, votes, strict=True)
    ]
    free = [*TEXT, "frequency", "precedents"]
    priors = [
        Prior(dict.fromkeys(free, SCALE_SPREAD)),
        Prior(dict.fromkeys(free, _USELESS_SPREAD), SELDOM),
    ]
    found = estimate(examples, neutral_weights(examples, free), priors).weights
    return {group: min(1, max(0, found[group] / _GOOD_ENOUGH)) for group in TEXT}


def _moves(
    fit: Fit,
    cases: Sequence[Case],
    votes: list[list[float]],
    weights: Weights,
    held: Collection[str],
) -> tuple[dict[str, float], Variances]:
    """How far the text moves the weights of the annotators and of frequency."""
    every = [grouped(terms, weights, len(senses)) for _, senses, terms in cases]
    texts = [
        _centred(utilities(t, dict.fromkeys(TEXT, 1), len(v)))
        for t, v in zip(every, votes, strict=True)
    ]
    bias = _bias_to_the_common(cases, texts, votes)
    heard = [k for k, case in enumerate(cases) if case.item.disputed and any(texts[k])]
    disputes = [cases[k] for k in heard]
    fair = [
        [score - bias * log for score, log in zip(texts[k], _frequencies(cases[k]), strict=True)]
        for k in heard
    ]
    examples = [
        Example({name: v for name, v in every[k].items() if name not in TEXT}, likelihoods(text))
        for k, text in zip(heard, _less_standing_bias(disputes, fair), strict=True)
    ]
    own = annotator_spreads([case for case in cases if case.item.disputed], held)
    common = {FREQUENCY: FREQUENCY_SPREAD}
    priors = [Prior({}), Prior(own, SELDOM), Prior(common, SELDOM), Prior(own | common, SELDOM**2)]
    found = estimate(examples, neutral_weights(examples, own) | {FREQUENCY: bias}, priors)
    kept = fit.shipped["adapting"]
    moves = {term: kept["annotators"] * found.weights[term] for term in own}
    moves[FREQUENCY] = kept["frequency"] * (found.weights[FREQUENCY] - bias)
    return moves, variances_in(found)


def _bias_to_the_common(
    cases: Sequence[Case], texts: list[list[float]], votes: list[list[float]]
) -> float:
    """How much the text gives even a wrong sense for each unit of log frequency."""
    spreads = [
        sum(x * x for x in text) / (len(text) - 1)
        for case, text in zip(cases, texts, strict=True)
        if case.item.disputed
    ]
    products, squares = (
        _BIAS_PRIOR * _USUAL_BIAS * math.sqrt(fmean(spreads or [0])),
        _BIAS_PRIOR + 0.0,
    )
    for case, text, own in zip(cases, texts, votes, strict=True):
        wrong = [k for k, support in enumerate(own) if support < max(own) - _OUTVOTED]
        if wrong[1:] and any(text):
            logs = _centred([_frequencies(case)[k] for k in wrong])
            products += sum(log * text[k] for log, k in zip(logs, wrong, strict=True))
            squares += sum(log**2 for log in logs)
    return products / squares


def _less_standing_bias(cases: Sequence[Case], texts: list[list[float]]) -> list[list[float]]:
    """The text may favour a sense in every use of its word, and so whoever always gives that sense."""
    keys = [[(word_of(item), sense) for sense in senses] for item, senses, _ in cases]
    seen = defaultdict(list)
    for own, text in zip(keys, texts, strict=True):
        for key, score in zip(own, text, strict=True):
            seen[key].append(score)
    totals = {key: math.fsum(scores) for key, scores in seen.items()}
    return [
        [s - (totals[key] - s) / len(seen[key]) for key, s in zip(own, text, strict=True)]
        for own, text in zip(keys, texts, strict=True)
    ]


def _frequencies(case: Case) -> list[float]:
    return _centred(case.terms.get(FREQUENCY, [0.0] * len(case.senses)))


def _centred(values: Sequence[float]) -> list[float]:
    mean = fmean(values)
    return [round(value - mean, 9) for value in values]
