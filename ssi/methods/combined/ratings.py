"""Each annotator's accuracy as people read it: a share of right answers, with an interval."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import chain
from statistics import fmean, median

import numpy as np

from ssi.evidence.cases import Cases
from ssi.evidence.consensus import Lessons, log_odds
from ssi.evidence.hand_set import (
    BEST_USUAL,
    CARELESS_UNDER,
    ENOUGH_ANSWERS,
    GAP_WORTH_KNOWING,
    LAZY_SHARE,
    RIGHT_IF_AGREED,
    RIGHT_IN_DISPUTE,
    SHARE_PER_LOG_ODDS,
    UNLAZY_SHARE,
    UNSEEN_ERRORS,
)
from ssi.methods.combined.fit import Fit, Rating
from ssi.targets.target import Target


def unrated(items: Sequence[Target]) -> dict[str, Rating]:
    """With each annotator's counts alone."""
    given = Counter(chain.from_iterable(item.answers for item in items))
    disputed = Counter(chain.from_iterable(item.answers for item in items if item.disputed))
    return {name: Rating(given[name], disputed[name]) for name in sorted(given)}


def with_accuracy(
    fit: Fit,
    items: Sequence[Target],
    cases: Cases,
    variances: Mapping[str, float],
    lessons: Lessons,
) -> Fit:
    """Rate those who have a variance, which is that of their weight."""
    on_agreed, on_disputes = _shares_right(fit, cases, lessons)
    ratings = dict(fit.ratings)
    for name, variance in variances.items():
        rating = ratings[name]
        disputed = rating.disputes / rating.items
        accuracy = (1 - disputed) * on_agreed + disputed * on_disputes.get(name, RIGHT_IN_DISPUTE)
        luck = accuracy * (1 - accuracy) / rating.items
        of_the_weight = (disputed * SHARE_PER_LOG_ODDS) ** 2 * variance
        margin = 2 * math.sqrt(of_the_weight + luck + UNSEEN_ERRORS**2)
        low, high = max(0, accuracy - margin), min(1, accuracy + margin)
        ratings[name] = replace(
            rating, accuracy=round(accuracy, 3), low=round(low, 3), high=round(high, 3)
        )
    return replace(fit, ratings=_with_the_careless(ratings, items))


def _shares_right(fit: Fit, cases: Cases, lessons: Lessons) -> tuple[float, dict[str, float]]:
    """Of the agreed items; and of each annotator's answers to disputes, which start from a few."""
    b, chances = cases.ballots, fit.chances(cases)
    taught = {item: lessons[item.id] for item in cases.items if item.id in lessons}
    is_taught = cases.of_items(item in taught and item.disputed for item in cases.items) > 0
    chances = np.where(is_taught, cases.marking(taught), chances)
    agreed = {item: item.shared for item in cases.items if item.shared}
    on_agreed = chances[cases.marking(agreed)].sum() / len(agreed) if agreed else RIGHT_IF_AGREED
    right = b.by_answer(cases.in_ballots(chances)[b.row]) / b.by_answer(np.ones(len(b.row)))
    disputed = 1.0 * cases.is_disputed[cases.starts][b.answered]
    shares = (RIGHT_IN_DISPUTE + b.by_annotator(disputed * right)) / (1 + b.by_annotator(disputed))
    return float(on_agreed), dict(zip(b.names, shares.tolist(), strict=True))


def _with_the_careless(ratings: dict[str, Rating], items: Sequence[Target]) -> dict[str, Rating]:
    ambiguous = [item for item in items if len(item.senses) > 1 and item.senses[0].number == 1]
    asked = Counter(chain.from_iterable(item.answers for item in ambiguous))
    first = Counter(chain.from_iterable(item.backers(item.senses[0]) for item in ambiguous))
    shares = {name: first[name] / count for name, count in asked.items() if count >= ENOUGH_ANSWERS}
    accuracies = sorted(rating.accuracy for rating in ratings.values())
    good = median(accuracies[len(accuracies) // 2 :] or [0])

    def sign(name: str) -> str:
        if shares.get(name, 0) >= LAZY_SHARE and min(shares.values()) < UNLAZY_SHARE:
            return "nearly always takes the first sense"
        far_behind = ratings[name].high < min(CARELESS_UNDER, good - GAP_WORTH_KNOWING)
        return "is right far less often than the others" if far_behind else ""

    return {name: replace(rating, careless=sign(name)) for name, rating in ratings.items()}


def rivals_for_best(ratings: Mapping[str, Rating], items: int) -> list[str]:
    """Of those who answered most of the items: all whose interval reaches the best one's."""
    busy = {name: rating for name, rating in ratings.items() if 2 * rating.items > items}
    least = max((rating.low for rating in busy.values()), default=0)
    return [name for name, rating in busy.items() if rating.high > least]


def reviews_needed(disputes: int, items: int) -> int:
    """To set apart, by two standard errors, two annotators whose accuracies differ enough to matter.

    All of their gap is in the disputes, and on about half of those just one of the two is right.
    """
    gap = GAP_WORTH_KNOWING * items / max(1, disputes)
    return 10 * math.ceil(2**2 * 0.5 / gap**2 / 10) if items else 0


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
        weight = round(log_odds(accuracy) - log_odds(min(usual, BEST_USUAL)), 3)
        return Rating(rating.items, rating.disputes, accuracy, accuracy, accuracy, weight=weight)

    return replace(fit, ratings={name: changed(name, own) for name, own in fit.ratings.items()})
