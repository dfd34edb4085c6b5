"""Three ways in which a panel moves the weights from those shipped, each by one small regression.

The text tests the annotators, the answers test the text, and known answers test both.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from dataclasses import replace
from statistics import fmean

from ssi.evidence.ballots import word_of
from ssi.evidence.base import Terms
from ssi.evidence.consensus import KnownSenses
from ssi.evidence.votes import ANNOTATOR
from ssi.lexicon.senses import Sense
from ssi.methods.combined.fit import FREQUENCY, Fit
from ssi.methods.combined.logit import (
    SELDOM,
    Estimate,
    Example,
    Prior,
    Weights,
    estimate,
    utilities,
)
from ssi.methods.combined.survey import Case
from ssi.methods.combined.weights import TEXT, group_of

Variances = dict[str, float]
"""Of annotators' weights, by name."""

_ANNOTATOR_SPREAD, _FREQUENCY_SPREAD = 1.2, 0.4
"""In log-odds, on the rare panel where they matter at all."""
_TEXT_FAVOURS_THE_COMMON = 0.13
"""Even among wrong senses, by this much for each unit of log frequency."""
_SCALE_SPREAD = 0.3
_GOOD_ENOUGH = {"chains": 0.7, "gloss-similarity": 0.35, "likeness": 0.7}
"""Evidence that holds in full on disputes may foretell agreed answers only this well."""
_MOST_RATED = 100
_BEFORE_READING = ("frequency", "precedents", "dictionary")
"""The groups that say how likely a sense is in any sentence."""


def witnessed(
    fit: Fit, disputes: Sequence[Case], held: Collection[str] = (), frequency: bool = True
) -> tuple[Fit, Variances]:
    """The weights under which the votes best foretell the text. Those `held` keep theirs.

    The text has seen no votes, so two who share their errors do not outvote a better one.
    """
    grouped = [_grouped(terms, fit.disputes, len(senses)) for _, senses, terms in disputes]
    texts = [_text(terms, len(case.senses)) for case, terms in zip(disputes, grouped, strict=True)]
    examples = [
        Example({name: values for name, values in terms.items() if name not in TEXT}, _odds(text))
        for terms, text in zip(grouped, _less_standing_bias(disputes, texts), strict=True)
    ]
    own = _annotators(disputes, held)
    common = {FREQUENCY: _FREQUENCY_SPREAD * frequency}
    priors = [
        Prior({}),
        Prior(own, SELDOM),
        Prior(common, SELDOM),
        Prior(own | common, SELDOM**2),
    ]
    usual = _as_they_stand(examples) | {FREQUENCY: _TEXT_FAVOURS_THE_COMMON}
    found, believed = estimate(examples, usual, priors), fit.shipped["adapting"]
    moves = {term: believed["annotators"] * found.weights[term] for term in own}
    moves[FREQUENCY] = believed["frequency"] * (found.weights[FREQUENCY] - usual[FREQUENCY])
    return _moved(fit, moves), _variances(found)


def scaled_by_answers(fit: Fit, cases: Sequence[Case]) -> Fit:
    """A part of the text that does not foretell this corpus's answers counts for less."""
    before = {t: w for t, w in fit.shipped["all-senses"].items() if group_of(t) in _BEFORE_READING}
    weights = before | {t: w for t, w in fit.shipped["dispute"].items() if group_of(t) in TEXT}
    supports = fit.consensus.votes([case.item for case in cases])
    examples = [
        Example(_grouped(terms, weights, len(senses)), _odds([votes[sense] for sense in senses]))
        for (_, senses, terms), (votes, _) in zip(cases, supports, strict=True)
    ]
    free = dict.fromkeys([*TEXT, *_BEFORE_READING], _SCALE_SPREAD)
    found = estimate(examples, _as_they_stand(examples, free), [Prior(free)]).weights
    scales = {group: min(1, max(0, found[group] / _GOOD_ENOUGH[group])) for group in TEXT}
    return _scaled(fit, scales)


def taught(
    fit: Fit, disputes: Sequence[Case], known: KnownSenses, held: Collection[str] = ()
) -> tuple[Fit, Variances]:
    """The weights that best foretell the known answers. Those `held` keep theirs."""
    examples = [
        Example(
            _grouped(fit.tempered(item, terms, dispute=True), fit.disputes, len(senses)),
            marks(senses, known[item.id]),
        )
        for item, senses, terms in disputes
    ]
    groups = dict.fromkeys([*TEXT, "skill"], _SCALE_SPREAD)
    free, own = groups | {FREQUENCY: _FREQUENCY_SPREAD / 2}, _annotators(disputes, held)
    found = estimate(examples, _as_they_stand(examples, groups), [Prior(free), Prior(free | own)])
    scales = {group: max(0, found.weights[group]) for group in groups}
    return _scaled(_moved(fit, found.weights), scales), _variances(found)


def marks(senses: Sequence[Sense], right: Sequence[Sense]) -> list[bool]:
    return [sense.synset in {each.synset for each in right} for sense in senses]


def _grouped(terms: Terms, weights: Weights, options: int) -> Terms:
    """What each group gives each option as things stand, beside the terms that move singly."""
    groups: dict[str, dict[str, Sequence[float]]] = defaultdict(dict)
    for name, values in terms.items():
        groups[group_of(name)][name] = values
    single = {name: values for name, values in terms.items() if _moves_singly(name)}
    return {group: utilities(own, weights, options) for group, own in groups.items()} | single


def _moves_singly(term: str) -> bool:
    return term == FREQUENCY or term.startswith(ANNOTATOR)


def _as_they_stand(examples: Sequence[Example], more: Collection[str] = ()) -> dict[str, float]:
    """The weights of grouped terms that change nothing."""
    names = {FREQUENCY, *more, *(name for example in examples for name in example.terms)}
    return {name: float(not _moves_singly(name)) for name in names}


def _annotators(disputes: Sequence[Case], held: Collection[str]) -> dict[str, float]:
    """The spreads of those who get a weight of their own. In a crowd, they are the busiest."""
    terms = (term for case in disputes for term in case.terms if term.startswith(ANNOTATOR))
    counts = Counter(term for term in terms if term.removeprefix(ANNOTATOR) not in held)
    too_few = sorted(counts.values(), reverse=True)[_MOST_RATED:] or [0]
    return {term: _ANNOTATOR_SPREAD for term in sorted(counts) if counts[term] > too_few[0]}


def _text(grouped: Terms, options: int) -> list[float]:
    """What the text alone says for each option, against the average option."""
    if not any(len(set(grouped.get(group, ()))) > 1 for group in TEXT):
        return [0.0] * options
    weights = dict.fromkeys(TEXT, 1.0) | {FREQUENCY: -_TEXT_FAVOURS_THE_COMMON}
    scores = utilities(grouped, weights, options)
    return [score - fmean(scores) for score in scores]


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
        if any(text)
        else text
        for own, text in zip(keys, texts, strict=True)
    ]


def _odds(scores: Sequence[float]) -> list[float]:
    most = max(scores)
    return [math.exp(score - most) for score in scores]


def _moved(fit: Fit, moves: Weights) -> Fit:
    ratings = {
        name: replace(own, weight=round(own.weight + moves.get(ANNOTATOR + name, 0), 3) + 0.0)
        for name, own in fit.ratings.items()
    }
    return replace(fit, ratings=ratings, frequency=round(fit.frequency + moves[FREQUENCY], 3) + 0.0)


def _scaled(fit: Fit, by: Weights) -> Fit:
    scales = {group: round(fit.scales.get(group, 1) * scale, 3) for group, scale in by.items()}
    return replace(fit, scales={**fit.scales, **scales})


def _variances(found: Estimate) -> Variances:
    variances = found.variances.items()
    return {term.removeprefix(ANNOTATOR): v for term, v in variances if term.startswith(ANNOTATOR)}
