"""A first look at a sample of a panel, from which it is fitted before anything is settled."""

from collections.abc import Collection, Sequence
from heapq import nlargest
from typing import NamedTuple

from ssi.algorithm.context import SemanticContext
from ssi.evidence import EvidenceSet
from ssi.evidence.base import Measure, Question, Terms
from ssi.evidence.consensus import Consensus
from ssi.lexicon.senses import Sense
from ssi.support.cache import text_key
from ssi.support.threads import workers
from ssi.targets.contexts import Context
from ssi.targets.target import Target

DISPUTES, AGREED = 800, 400
"""The size of the sample. More would cost time, and hardly change the fit."""
_RIVALS = 3
_SENTENCES_AT_A_TIME = 60
_WORTH_KEEPING = 10
"""The evidence of a sample is kept for deciding, unless the corpus is so many times its size."""


class Case(NamedTuple):
    """An item, the senses that it was asked about, and what the evidence says of each."""

    item: Target
    senses: list[Sense]
    terms: Terms


Asked = dict[Target, list[Sense]]


def sample(contexts: Sequence[Context], consensus: Consensus) -> Asked:
    """Disputes with their candidates, and agreed items with their word's commonest senses.

    Sentences are drawn by their text, so that no name or order plays a part. Those with disputes
    come first, since they must be read anyway.
    """
    disputes: list[Target] = []
    agreed: list[Target] = []
    for context in sorted(contexts, key=_lot):
        if len(disputes) < DISPUTES:
            disputes += (item for item in context.items if item.disputed)
        if len(agreed) < AGREED:
            agreed += (item for item in context.items if item.shared and item.senses[1:])
    drawn = {item: item.chosen for item in disputes}
    for item, shares in zip(agreed, consensus.commonness(agreed), strict=True):
        # Rivals that were picked by the answer would give it away.
        commonest = nlargest(_RIVALS, item.senses, key=shares)
        if any(sense in commonest for sense in item.shared):
            drawn[item] = commonest
    return drawn


def disputes_among(contexts: Sequence[Context], ids: Collection[str]) -> Asked:
    """Those that have these ids, or a sample of them."""
    own = (item for context in contexts for item in context.items if item.id in ids)
    drawn = sorted((i for i in own if i.disputed), key=lambda i: (text_key(i.sentence.text), i.id))
    return {item: item.chosen for item in drawn[:DISPUTES]}


def _lot(context: Context) -> tuple[bool, int, str]:
    sentence = context.sentence
    return not any(item.disputed for item in context.items), text_key(sentence.text), sentence.id


class Survey:
    def __init__(self, evidence: EvidenceSet, disambiguate: bool, jobs: int) -> None:
        self.evidence, self.disambiguate, self.jobs = evidence, disambiguate, jobs
        self.prepared: dict[Context, Measure] = {}
        """The evidence that was fetched, so that settling these sentences need not fetch it again."""

    def cases(self, contexts: Sequence[Context], asked: Asked) -> list[Case]:
        """In an order of their own, so that sorting the input changes no digit."""

        def prepared(passage: Sequence[Context]) -> tuple[list[Question], Measure]:
            questions = [
                Question(semantic, item, senses)
                for context in passage
                for semantic in [SemanticContext(context, self.disambiguate)]
                for item in context.items
                if (senses := asked.get(item) or semantic.open.get(item))
            ]
            measure = self.evidence.prepare(questions)
            self.prepared.update(dict.fromkeys(passage, measure))
            return [question for question in questions if question.item in asked], measure

        wanted = [context for context in contexts if any(item in asked for item in context.items)]
        size = _SENTENCES_AT_A_TIME
        passages = [wanted[start : start + size] for start in range(0, len(wanted), size)]
        with workers(self.jobs) as pool:
            # All is fetched before any is measured, since the sentence model works meanwhile.
            fetched = list(pool.map(prepared, passages))
        found = [Case(q.item, q.senses, measure(q)) for own, measure in fetched for q in own]
        if len(contexts) > _WORTH_KEEPING * len(wanted):
            self.prepared.clear()
        return sorted(found, key=lambda case: case.item.id)
