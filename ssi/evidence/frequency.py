"""How common each sense is. Whether that counts for it or against it depends on the panel."""

import math
from collections.abc import Sequence

from ssi.algorithm.context import by_frequency
from ssi.evidence.base import Evidence, Measure, Question, Terms


class Frequency(Evidence):
    names = ("frequency",)
    quick = True

    def prepare(self, questions: Sequence[Question]) -> Measure:
        return self.measure

    def measure(self, question: Question) -> Terms:
        shares, senses = by_frequency(question.item.senses), question.senses
        rarest = min(shares.values(), default=1)
        return {"frequency.share": question.fair([math.log(shares.get(s, rarest)) for s in senses])}
