"""Who chose each sense."""

import math
from collections.abc import Collection, Sequence
from itertools import combinations

from ssi.evidence.base import Measure, Question
from ssi.logit import Terms
from ssi.panel import Panel

_USUAL_AGREEMENT = 0.75
_USUAL_COUNTS_FOR = 30
"""Pairs of answers: a small panel is taken to be much like any other."""
_GOOD_HARMONY = 0.5
"""That of the best systems. A panel that agrees more errs less, and is harder to overrule."""
ANNOTATOR = "votes.annotator:"


class Votes:
    def __init__(self, panel: Panel) -> None:
        self.harmony = harmony(panel)
        self.rated: Collection[str] = ()
        """The annotators whose own reliability has been learnt."""

    def prepare(self, questions: Sequence[Question]) -> Measure:
        return self.measure

    def measure(self, question: Question) -> Terms:
        item, senses = question.item, question.senses
        votes = item.votes()
        counts = [math.log(votes.get(sense, 0) + 0.5) for sense in senses]
        excellence = max(0, self.harmony - _GOOD_HARMONY)
        return {
            "votes.count": counts,
            "votes.count-if-excellent": [excellence * count for count in counts],
            "votes.any": [float(sense in votes) for sense in senses],
            "votes.any-in-harmony": [self.harmony * (sense in votes) for sense in senses],
            "dictionary.unknown-key": [float(not sense.known) for sense in senses],
            "dictionary.other-word": [float(s.known and s not in item.senses) for s in senses],
        } | {
            ANNOTATOR + name: [ballot.get(sense, 0) for sense in senses]
            for name, ballot in item.answers.items()
            if name in self.rated
        }


def harmony(panel: Panel) -> float:
    """How much more than usual this panel agrees on ambiguous words, in log-odds."""
    agreeing, pairs = _USUAL_AGREEMENT * _USUAL_COUNTS_FOR, float(_USUAL_COUNTS_FOR)
    for item in panel.items():
        if len(item.senses) > 1:
            for first, second in combinations(item.answers.values(), 2):
                agreeing += not first.keys().isdisjoint(second)
                pairs += 1
    odds = agreeing / (pairs - agreeing) / (_USUAL_AGREEMENT / (1 - _USUAL_AGREEMENT))
    return max(-2.0, min(2.0, math.log(odds)))
