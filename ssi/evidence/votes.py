"""Who chose each sense, how good they are, and how sure they said they were."""

import math
from collections.abc import Sequence

from ssi.evidence.base import Evidence, Measure, Question, Terms
from ssi.evidence.consensus import log_odds

ANNOTATOR = "votes.annotator:"


class Votes(Evidence):
    names = ("votes",)
    quick = True

    def prepare(self, questions: Sequence[Question]) -> Measure:
        answered = [question.item for question in questions if question.item.answers]
        supports = dict(zip(answered, self.consensus.votes(answered), strict=True))
        skill = log_odds(self.consensus.skill)

        def measure(question: Question) -> Terms:
            item, senses = question.item, question.senses
            if item not in supports:
                return {}
            votes, (as_rated, if_alike) = item.votes, supports[item]
            counts = [math.log(votes.get(sense, 0) + 0.5) for sense in senses]
            terms = {
                "votes.count": counts,
                "votes.count-by-skill": [max(0, skill) ** 2 * count for count in counts],
                "votes.any": [float(sense in votes) for sense in senses],
                "votes.any-by-skill": [skill * (sense in votes) for sense in senses],
                "votes.skill": [as_rated(s) - if_alike(s) for s in senses],
            }
            for name, ballot in item.answers.items():
                width = sum(ballot.values())  # an answer earns nothing by being wide
                terms[ANNOTATOR + name] = [ballot.get(sense, 0) / width for sense in senses]
            return terms | self._confidence(question)

        return measure

    def _confidence(self, question: Question) -> dict[str, list[float]]:
        """Each against their own habit, so that one who is always sure gains nothing by it."""
        item, usual = question.item, self.consensus.confidences
        surer = {
            name: log_odds(confidence) - usual[name]
            for name, confidence in item.confidences.items()
            if name in item.answers and name in usual
        }
        backing = [
            math.fsum(by * item.answers[name].get(sense, 0) for name, by in surer.items())
            for sense in question.senses
        ]
        return {"votes.confidence": backing} if surer else {}
