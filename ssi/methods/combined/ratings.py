"""Each annotator's accuracy as people read it: a share of right answers, with an interval."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from statistics import fmean, median

from ssi.evidence.consensus import Lessons, log_odds
from ssi.methods.combined.confidence import confidence
from ssi.methods.combined.fit import Fit, Rating
from ssi.methods.combined.survey import Case
from ssi.targets.target import Target

_UNSEEN_ERRORS = 0.035
"""How far an accuracy may be off on any number of items: nothing shows when all err together."""


def unrated(items: Sequence[Target]) -> dict[str, Rating]:
    """With each annotator's counts alone."""
    given = Counter(name for item in items for name in item.answers)
    disputed = Counter(name for item in items if item.disputed for name in item.answers)
    return {name: Rating(given[name], disputed[name]) for name in sorted(given)}


def with_accuracy(
    fit: Fit,
    items: Sequence[Target],
    cases: Sequence[Case],
    variances: Mapping[str, float],
    lessons: Lessons,
) -> Fit:
    """Rate those who have a variance, which is that of their weight."""
    agreed = sorted((item for item in items if item.shared), key=lambda item: item.id)
    on_agreed = fmean([confidence(fit, i) for i in agreed[:: 1 + len(agreed) // 1_000]] or [0.9])
    chances: dict[str, list[float]] = {name: [0.4] for name in fit.ratings}
    for item, senses, terms in (case for case in cases if case.item.disputed):
        scores = fit.chances(item, senses, terms)
        anyone = confidence(fit, item)
        right = {s.synset: anyone * score for s, score in zip(senses, scores, strict=True)}
        if item.id in lessons:
            right = {sense.synset: 1.0 for sense in lessons[item.id]}
        for name, ballot in item.answers.items():
            chances[name].append(fmean(right.get(sense.synset, 0) for sense in ballot))
    ratings = dict(fit.ratings)
    for name, variance in variances.items():
        rating = ratings[name]
        disputed = rating.disputes / rating.items
        accuracy = (1 - disputed) * on_agreed + disputed * fmean(chances[name])
        luck = accuracy * (1 - accuracy) / rating.items
        # A unit of log-odds moves the chance of winning a dispute by about a fifth.
        margin = 2 * math.sqrt((disputed / 5) ** 2 * variance + luck + _UNSEEN_ERRORS**2)
        low, high = max(0, accuracy - margin), min(1, accuracy + margin)
        ratings[name] = replace(
            rating, accuracy=round(accuracy, 3), low=round(low, 3), high=round(high, 3)
        )
    return replace(fit, ratings=_with_the_careless(ratings, items))


def _with_the_careless(ratings: dict[str, Rating], items: Sequence[Target]) -> dict[str, Rating]:
    ambiguous = [item for item in items if len(item.senses) > 1 and item.senses[0].number == 1]
    asked = Counter(name for item in ambiguous for name in item.answers)
    first = Counter(n for i in ambiguous for n, b in i.answers.items() if i.senses[0] in b)
    shares = {name: first[name] / count for name, count in asked.items() if count >= 30}
    accuracies = sorted(rating.accuracy for rating in ratings.values())
    good = median(accuracies[len(accuracies) // 2 :] or [0])

    def sign(name: str) -> str:
        if shares.get(name, 0) >= 0.97 and min(shares.values()) < 0.9:
            return "nearly always takes the first sense"
        far_behind = ratings[name].high < min(0.8, good - 0.05)
        return "is right far less often than the others" if far_behind else ""

    return {name: replace(rating, careless=sign(name)) for name, rating in ratings.items()}


def trusting(fit: Fit, trust: Mapping[str, float]) -> Fit:
    """The user's word replaces the estimate. The rest keep their order among themselves."""
    given = {name: (own.low, own.high) for name, own in fit.ratings.items() if name in trust}
    if all(bounds == (trust[name], trust[name]) for name, bounds in given.items()):
        return fit  # an earlier run's fit has it already
    others = [rating for name, rating in fit.ratings.items() if name not in trust]
    usual = fmean(rating.accuracy for rating in fit.ratings.values())
    level = fmean([rating.weight for rating in others] or [0])

    def changed(name: str, rating: Rating) -> Rating:
        if (accuracy := trust.get(name)) is None:
            return replace(rating, weight=round(rating.weight - level, 3))
        weight = round(log_odds(accuracy) - log_odds(min(usual, 0.85)), 3)
        return Rating(rating.items, rating.disputes, accuracy, accuracy, accuracy, weight=weight)

    return replace(fit, ratings={name: changed(name, own) for name, own in fit.ratings.items()})
