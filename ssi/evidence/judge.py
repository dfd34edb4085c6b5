"""The sense that a language model chose, for the items that it was asked about."""

from collections.abc import Sequence

from ssi.evidence.base import Evidence, Measure, Question, Terms
from ssi.lexicon.senses import Sense
from ssi.targets.target import Target


class Judge(Evidence):
    names = ("judge",)
    quick = True

    def prepare(self, questions: Sequence[Question]) -> Measure:
        return self.measure

    def measure(self, question: Question) -> Terms:
        if not (said := question.item.judgement):
            return {}
        return {"judge.answer": [said.weight * (s.key == said.sense) for s in question.senses]}


def backing(item: Target, senses: Sequence[Sense]) -> float:
    """Log-odds that one of these senses is right. Its dissent says more: errors are often shared."""
    if not (said := item.judgement):
        return 0
    return said.weight * (0.4 if any(sense.key == said.sense for sense in senses) else -0.8)
