"""One sense a discourse: the senses that the same word has elsewhere in the document."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cache, lru_cache

from ssi.evidence.base import Evidence, Measure, Question, Sources, Terms
from ssi.evidence.consensus import Consensus
from ssi.targets.contexts import Context
from ssi.targets.target import Target

_DOCUMENTS_KEPT = 64


class Discourse(Evidence):
    names = ("discourse",)

    def __init__(self, sources: Sources, consensus: Consensus) -> None:
        super().__init__(sources, consensus)
        self._uses = lru_cache(_DOCUMENTS_KEPT)(_uses)

    def prepare(self, questions: Sequence[Question]) -> Measure:
        @cache
        def settled(first: Context, lemma: str) -> tuple[dict[str, set[str]], Counter[str]]:
            """The synsets of each settled use, by its id; and how many uses have each synset."""
            uses = ((use.id, use.settled) for use in self._uses(first).get(lemma, ()))
            found = {id_: {sense.synset for sense in senses} for id_, senses in uses if senses}
            return found, Counter(synset for synsets in found.values() for synset in synsets)

        def measure(question: Question) -> Terms:
            item = question.item
            uses, counts = settled(question.context.context.document[0], item.lemma)
            own = uses.get(item.id, set())
            others = len(uses) - bool(own)
            shares = [
                (counts[s.synset] - (s.synset in own)) / (others + 1) for s in question.senses
            ]
            return {"discourse.share": shares}

        return measure


def _uses(first: Context) -> dict[str, list[Target]]:
    """By lemma, in the document that starts with this sentence."""
    uses = defaultdict(list)
    for context in first.document:
        for item in context.items:
            uses[item.lemma].append(item)
    return uses
