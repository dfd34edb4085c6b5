"""How common each sense is among the word's other uses in the corpus.

It needs no lexicon, so it serves bare labels as well as a wordnet's senses.
"""

import numpy as np

from ssi.evidence.base import Evidence
from ssi.evidence.cases import Cases, Terms

COMMONNESS = "precedents.commonness"


class Precedents(Evidence):
    name = "precedents"

    def measure(self, cases: Cases) -> Terms:
        listed = cases.ballots.commonness(np.zeros(len(cases.commonness)))
        return {COMMONNESS: cases.of_ballots(cases.commonness - listed)}  # `frequency` has the rest
