"""Each annotator's accuracy as people read it: a share of right answers, with an interval."""

import math
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from itertools import chain
from statistics import fmean, median
from typing import NamedTuple

import numpy as np

from ssi.evidence.cases import Cases
from ssi.evidence.consensus import Consensus, Lessons, log_odds
from ssi.evidence.hand_set import (
    BEST_USUAL,
    CARELESS_UNDER,
    ENOUGH_ANSWERS,
    GAP_WORTH_KNOWING,
    GUESSING,
    LAZY_SHARE,
    MOST_ALLOWED,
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


class _Work(NamedTuple):
    """Some of one annotator's answers."""

    answers: int
    disputed: float
    accuracy: float


def with_accuracy(
    fit: Fit,
    items: Sequence[Target],
    cases: Cases,
    variances: Mapping[str, float],
    lessons: Lessons,
) -> Fit:
    """Rate those who have a variance, which is that of their weight."""
    ratings, work = dict(fit.ratings), _work(items, *_shares_right(fit, cases, lessons))
    for name, variance in variances.items():
        answers, disputed, accuracy = work[name]
        luck = accuracy * (1 - accuracy) / answers
        of_the_weight = (disputed * SHARE_PER_LOG_ODDS) ** 2 * variance
        margin = 2 * math.sqrt(of_the_weight + luck + UNSEEN_ERRORS**2)
        low, high = max(0, accuracy - margin), min(1, accuracy + margin)
        ratings[name] = replace(
            ratings[name], accuracy=round(accuracy, 3), low=round(low, 3), high=round(high, 3)
        )
    return replace(fit, ratings=_with_the_careless(ratings, items, fit.consensus))


def _work(
    items: Sequence[Target], on_agreed: float, on_disputes: Mapping[tuple[str, bool], float]
) -> dict[str, _Work]:
    """Each annotator's, as it would be on items that they had got by chance.

    A lone answer shows nothing of its author, and counts only for one who has no others. Answers to
    doubtful items are less often right, so they are raised by what the whole panel loses on those.
    """
    lone = Counter(name for item in items if len(item.answers) == 1 for name in item.answers)
    work = {name: _Work(count, 0, on_agreed) for name, count in lone.items()}
    kinds: dict[bool, dict[str, _Work]] = {}
    for in_doubt in False, True:
        names = [(item, _asked(item, in_doubt)) for item in items if len(item.answers) > 1]
        given = Counter(chain.from_iterable(own for _, own in names))
        disputes = Counter(chain.from_iterable(own for item, own in names if item.disputed))
        kinds[in_doubt] = {}
        for name, count in given.items():
            share, right = (
                disputes[name] / count,
                on_disputes.get((name, in_doubt), RIGHT_IN_DISPUTE),
            )
            kinds[in_doubt][name] = _Work(count, share, (1 - share) * on_agreed + share * right)
    by_chance, doubtful = kinds[False], kinds[True]
    allowance = 0.0
    if by_chance and doubtful:
        usual = _pooled(by_chance.values()).accuracy
        allowance = min(usual - _pooled(doubtful.values()).accuracy, MOST_ALLOWED * usual)
    work |= by_chance
    for name, own in doubtful.items():
        raised = own._replace(accuracy=min(1, max(0, own.accuracy + allowance)))
        first = by_chance.get(name)
        work[name] = _pooled([first, raised])._replace(disputed=first.disputed) if first else raised
    return work


def _asked(item: Target, in_doubt: bool) -> Collection[str]:
    """Those of an item's annotators whose answers are compared because it was doubtful; or the rest."""
    if not item.extra or len(item.answers) == 1 + len(item.extra):
        return item.answers if bool(item.extra) == in_doubt else ()
    return item.extra if in_doubt else item.answers.keys() - item.extra


def _pooled(parts: Collection[_Work]) -> _Work:
    counts, disputed, accuracy = zip(*parts, strict=True)
    return _Work(sum(counts), fmean(disputed, counts), fmean(accuracy, counts))


def _shares_right(
    fit: Fit, cases: Cases, lessons: Lessons
) -> tuple[float, dict[tuple[str, bool], float]]:
    """Of the agreed items; and of each annotator's disputes, by whether `_asked` has them in doubt."""
    b, chances = cases.ballots, fit.chances(cases)
    taught = {item: lessons[item.id] for item in cases.items if item.id in lessons}
    is_taught = cases.of_items(item in taught and item.disputed for item in cases.items) > 0
    chances = np.where(is_taught, cases.marking(taught), chances)
    agreed = {item: item.shared for item in cases.items if item.shared}
    agreed = {item: agreed[item] for item in agreed if len(item.answers) > 1} or agreed
    on_agreed = chances[cases.marking(agreed)].sum() / len(agreed) if agreed else RIGHT_IF_AGREED
    right = b.by_answer(cases.in_ballots(chances)[b.row]) / b.by_answer(np.ones(len(b.row)))
    was_doubted = np.array(
        [name in _asked(i, True) for i in cases.items for name in i.answers], bool
    )
    shares: dict[tuple[str, bool], float] = {}
    for in_doubt in False, True:  # each share starts from one usual answer
        own = 1.0 * (cases.is_disputed[cases.starts][b.answered] & (was_doubted == in_doubt))
        found = (RIGHT_IN_DISPUTE + b.by_annotator(own * right)) / (1 + b.by_annotator(own))
        shares |= {
            (name, in_doubt): share for name, share in zip(b.names, found.tolist(), strict=True)
        }
    return float(on_agreed), shares


def _with_the_careless(
    ratings: dict[str, Rating], items: Sequence[Target], consensus: Consensus
) -> dict[str, Rating]:
    ambiguous = [item for item in items if len(item.senses) > 1 and item.senses[0].number == 1]
    asked = Counter(chain.from_iterable(item.answers for item in ambiguous))
    first = Counter(chain.from_iterable(item.backers(item.senses[0]) for item in ambiguous))
    shares = {name: first[name] / count for name, count in asked.items() if count >= ENOUGH_ANSWERS}
    accuracies = sorted(rating.accuracy for rating in ratings.values())
    good = median(accuracies[len(accuracies) // 2 :] or [0])

    def sign(name: str) -> str:
        if shares.get(name, 0) >= LAZY_SHARE and min(shares.values()) < UNLAZY_SHARE:
            return "nearly always takes the first sense"
        guesses = consensus.skills.get(name, 1) < GUESSING * consensus.skill
        at_best = ratings[name].accuracy if guesses else ratings[name].high
        far_behind = at_best < min(CARELESS_UNDER, good - GAP_WORTH_KNOWING)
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
