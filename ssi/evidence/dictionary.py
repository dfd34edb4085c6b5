"""Whether the lexicon has a sense at all, and has it for this word."""

from collections.abc import Sequence

from ssi.evidence.base import Evidence, Measure, Question, Terms


class Dictionary(Evidence):
    names = ("dictionary",)
    quick = True

    def prepare(self, questions: Sequence[Question]) -> Measure:
        return self.measure

    def measure(self, question: Question) -> Terms:
        senses, own = question.senses, question.item.senses.shares
        return {
            "dictionary.unknown-key": [float(not (s.known or s.is_refusal)) for s in senses],
            "dictionary.other-word": [float(s.known and s not in own) for s in senses],
        }
