"""The evidence that `combined` weighs, one kind to a file."""

from collections.abc import Iterable, Sequence
from functools import cache

from ssi.evidence.base import Evidence, Measure, Question, Reader, Sources
from ssi.evidence.cases import Cases
from ssi.evidence.chains import WeightedChains
from ssi.evidence.dictionary import Dictionary
from ssi.evidence.discourse import Discourse
from ssi.evidence.frequency import Frequency
from ssi.evidence.gloss import GlossSimilarity
from ssi.evidence.judge import Judge
from ssi.evidence.likeness import Likeness
from ssi.evidence.precedents import Precedents
from ssi.evidence.votes import Votes

CHAINS = "chains", "untagged-words", "nearby-sentences"
EVIDENCE = (
    *("votes", "dictionary", "frequency", "discourse", "gloss-similarity"),
    *(*CHAINS, "judge", "precedents"),
)
"""The names of the kinds, in the order in which they are shown."""


class EvidenceSet:
    """All the evidence that applies to a run, asked as one."""

    def __init__(self, sources: Sources, likeness: Likeness) -> None:
        self.without = without = sources.without
        kinds: list[Evidence] = [
            Votes(),
            Dictionary(),
            Frequency(),
            Discourse(),
            Judge(),
            Precedents(),
        ]
        self.kinds = [kind for kind in kinds if kind.name not in without]
        # The chains come last, since the others set the sentence model to work in the background.
        readers: dict[Reader, set[str]] = {
            GlossSimilarity(sources): {"gloss-similarity"},
            likeness: {"gloss-similarity", "precedents"},
            WeightedChains(sources): {"chains"},
        }
        self.readers = [reader for reader, needs in readers.items() if needs.isdisjoint(without)]

    def measured(self, cases: Cases) -> Cases:
        """The same cases, with the terms that need no text to be read."""
        for kind in self.kinds if cases.items else ():
            cases.terms |= kind.measure(cases)
        return cases

    def read(self, cases: Cases, questions: Sequence[Question], in_full: bool = True) -> None:
        measure = self.prepare(questions)
        cases.add(((cases.rows(q.item, q.senses), measure(q)) for q in questions), in_full)

    def prepare(self, questions: Sequence[Question]) -> Measure:
        measures = [reader.prepare(questions) for reader in self.readers] if questions else []
        return lambda question: {
            name: values
            for measure in measures
            for name, values in measure(question).items()
            if kind_of(name) not in self.without
        }


def read(cases: Cases, measures: Iterable[tuple[Question, Measure]]) -> None:
    """Give the cases what the text says of each question's senses."""
    cases.add((cases.rows(q.item, q.senses), measure(q)) for q, measure in measures)


@cache
def kind_of(term: str) -> str:
    return term.partition(".")[0]
