"""The word's other uses in the corpus: how common each sense is there, and which uses this is like.

They need no lexicon, so they serve bare labels as well as a wordnet's senses.
"""

from collections.abc import Sequence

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
        commonness = dict(zip(items, self.consensus.commoner_than_listed(items), strict=True))
        likeness = self.likeness.of(items) if self.likeness else None

        def measure(question: Question) -> Terms:
            item, senses = question.item, question.senses
            terms = {"precedents.commonness": list(map(commonness[item], senses))}
            if likeness and (scores := likeness(item)) is not None:
                terms["precedents.likeness"] = [scores.get(s.synset, 0) for s in senses]
            return terms

        return measure
