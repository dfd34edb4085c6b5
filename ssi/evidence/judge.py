"""The sense that a language model chose, for the items that it was asked about."""

import numpy as np

from ssi.evidence.base import Evidence
from ssi.evidence.cases import Cases, Terms


class Judge(Evidence):
    name = "judge"

    def measure(self, cases: Cases) -> Terms:
        backing = np.full(len(cases.choice), np.nan)
        for item in cases.items:
            if said := item.judgement:
                senses = cases.senses(item)
                backing[cases.span(item)] = [said.weight * (s.key == said.sense) for s in senses]
        return {"judge.answer": backing}
