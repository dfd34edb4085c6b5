"""Who chose each sense, how good they are, and how sure they said they were."""

from collections.abc import Mapping

import numpy as np

from ssi.evidence.base import Evidence
from ssi.evidence.cases import Cases, Terms
from ssi.evidence.consensus import log_odds
from ssi.evidence.hand_set import AMPLE_SUPPORT, HALF_A_VOTE
from ssi.evidence.options import Array

CHOSEN, IN_DISPUTE = "votes.any", "votes.any-in-dispute"


class Votes(Evidence):
    name = "votes"

    def measure(self, cases: Cases) -> Terms:
        b, consensus = cases.ballots, cases.consensus
        if not b.names:
            return {}
        votes, as_rated, if_alike = map(cases.of_ballots, consensus.support(b, cases.commonness))
        counts, skill = np.log(votes + HALF_A_VOTE), log_odds(consensus.skill)
        # −log P(nobody knew the sense), which grows with the annotators' number and skill.
        unknown = -np.log1p(-consensus.skills_of(b))[b.annotator]
        knowledge = np.bincount(b.answered, unknown, len(cases.items)).round(7)[cases.choice]
        # The more senses were passed over, the less likely each of them is.
        passed_over = cases.of_ballots(1.0 * (cases.in_ballots(cases.votes) == 0))
        terms = {
            "votes.count": counts,
            "votes.count-by-skill": max(0, skill) ** 2 * counts,
            "votes.skill": _damped(as_rated) - _damped(if_alike),
            CHOSEN: 1.0 * cases.is_chosen,
            "votes.any-by-knowledge": cases.is_chosen * np.log(knowledge.clip(1e-6)),
            IN_DISPUTE: 1.0 * (cases.is_chosen & cases.is_disputed),
            "votes.passed-over": passed_over
            * np.log(cases.sums(passed_over).clip(1))[cases.choice],
        }
        if consensus.confidences:
            terms["votes.confidence"] = _surer_than_usual(cases, consensus.confidences)
        return {name: np.where(cases.is_answered, own, np.nan) for name, own in terms.items()}


def backing(cases: Cases, weights: Mapping[str, float]) -> Array:
    """By row: the sum of its annotators' weights. An answer earns nothing by being wide."""
    b = cases.ballots
    by_answer = np.array([weights.get(name, 0.0) for name in b.names])[b.annotator]
    return cases.of_ballots(b.by_row((by_answer / b.by_answer(b.said))[b.answer] * b.said))


def _damped(support: Array) -> Array:
    return AMPLE_SUPPORT * np.log1p(support / AMPLE_SUPPORT)


def _surer_than_usual(cases: Cases, usual: Mapping[str, float]) -> Array:
    """Each against their own habit, so that one who is always sure gains nothing by it."""
    b = cases.ballots
    surer = [
        log_odds(item.confidences[name]) - usual[name]
        if name in item.confidences and name in usual
        else 0
        for item in cases.items
        for name in item.answers
    ]
    return cases.of_ballots(b.by_row(np.array(surer)[b.answer] * b.said))
