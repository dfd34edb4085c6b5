"""The evidence that `combined` weighs, one kind to a file."""

from collections.abc import Sequence
from functools import cache

from ssi.evidence.base import Evidence, Measure, Question, Sources
from ssi.evidence.chains import WeightedChains
from ssi.evidence.consensus import Consensus
from ssi.evidence.dictionary import Dictionary
from ssi.evidence.discourse import Discourse
from ssi.evidence.frequency import Frequency
from ssi.evidence.gloss import GlossSimilarity
from ssi.evidence.judge import Judge
from ssi.evidence.precedents import Precedents
from ssi.evidence.votes import Votes

KINDS: list[type[Evidence]] = [
    Votes,
    Dictionary,
    Frequency,
    Discourse,
    GlossSimilarity,
    WeightedChains,
    Judge,
    Precedents,
]
EVIDENCE = tuple(name for kind in KINDS for name in kind.names)


class EvidenceSet:
    """All the evidence that applies to a run, asked as one."""

    def __init__(self, sources: Sources, consensus: Consensus, quick: bool = False) -> None:
        self.without = sources.without
        wanted = (kind for kind in KINDS if kind.quick or not quick)
        self.kinds = [k(sources, consensus) for k in wanted if k.names[0] not in self.without]

    def prepare(self, questions: Sequence[Question]) -> Measure:
        # The slow kinds first, since they set the sentence model to work in the background.
        prepared = {k: k.prepare(questions) for k in sorted(self.kinds, key=lambda k: k.quick)}
        measures = [prepared[kind] for kind in self.kinds]
        return lambda question: {
            name: values
            for measure in measures
            for name, values in measure(question).items()
            if kind_of(name) not in self.without
        }


@cache
def kind_of(term: str) -> str:
    return term.partition(".")[0]
