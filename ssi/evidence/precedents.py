"""The word's other uses in the corpus: how common each sense is there, and which uses this is like.

They need no lexicon, so they serve bare labels as well as a wordnet's senses.
"""

import math
from collections.abc import Sequence

from ssi.algorithm.context import by_frequency
from ssi.evidence.base import Evidence, Measure, Question, Sources, Terms
from ssi.evidence.consensus import Consensus
from ssi.evidence.likeness import Likeness


class Precedents(Evidence):
    names = ("precedents",)

    def __init__(self, sources: Sources, consensus: Consensus) -> None:
        super().__init__(sources, consensus)
        reads = "gloss-similarity" not in sources.without
        self.likeness = Likeness(consensus, sources.model) if reads else None

    def prepare(self, questions: Sequence[Question]) -> Measure:
        items = [question.item for question in questions]
        commonness = dict(zip(items, self.consensus.commonness(items), strict=True))
        likeness = self.likeness.of(items) if self.likeness else {}

        def measure(question: Question) -> Terms:
            item, senses = question.item, question.senses
            # Against the lexicon's own shares, which `frequency` has counted.
            listed, found = by_frequency(item.senses), commonness[item]
            rarest = min(listed.values(), default=1)
            gains = {s: share - math.log(listed.get(s, rarest)) for s, share in found.items()}
            terms = {"precedents.commonness": [gains.get(sense, 0) for sense in senses]}
            if item in likeness:
                terms["precedents.likeness"] = [likeness[item].get(s.synset, 0) for s in senses]
            return terms

        return measure
