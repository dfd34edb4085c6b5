"""A first look at a sample of a panel, from which it is fitted before anything is settled."""

from collections.abc import Collection, Sequence
from heapq import nlargest
from typing import TypeVar

from ssi.algorithm.context import SemanticContext
from ssi.evidence import EvidenceSet, read
from ssi.evidence.ballots import Ballots
from ssi.evidence.base import Measure, Question
from ssi.evidence.cases import Cases
from ssi.evidence.consensus import Consensus
from ssi.evidence.hand_set import AGREED, DISPUTES, RIVALS
from ssi.lexicon.senses import Sense
from ssi.support.cache import text_key
from ssi.support.threads import workers
from ssi.targets.contexts import Context
from ssi.targets.target import Target, lot

T = TypeVar("T")
_SENTENCES_AT_A_TIME = 60
_WORTH_KEEPING = 10
"""The evidence of a sample is kept for deciding, unless the corpus is so many times its size."""

Asked = dict[Target, list[Sense]]
"""Items, each with the senses that are to be read against its text, if there are any."""


def sample(contexts: Sequence[Context], consensus: Consensus) -> Asked:
    """Disputes with their candidates, and agreed items with their word's commonest senses.

    The agreed items are first taken from the disputes' sentences, which must be read anyway.
    """
    ranked = sorted(contexts, key=_lot)
    counts = {context: sum(item.disputed for item in context.items) for context in ranked}
    sentences = [context for context in ranked if counts[context]]
    sentences = _spread(sentences, len(sentences) * DISPUTES // max(1, sum(counts.values())))
    drawn = {item: item.chosen for c in sentences for item in c.items if item.disputed}
    agreed, ambiguous = list[Target](), 0
    for context in sentences + _spread([c for c in ranked if not counts[c]], AGREED):
        if ambiguous < AGREED:
            agreed += (own := [item for item in context.items if item.shared])
            ambiguous += sum(len(item.senses) > 1 for item in own)
    ballots = Ballots(agreed)
    for item, shares in zip(agreed, ballots.split(consensus.commonness(ballots)), strict=True):
        # Rivals that were picked by the answer would give it away.
        places = nlargest(RIVALS, range(len(item.senses)), key=lambda k: round(shares[k], 7))
        commonest = [item.senses[place] for place in places]
        drawn[item] = (
            commonest if commonest[1:] and not {*commonest}.isdisjoint(item.shared) else []
        )
    return drawn


def disputes_among(contexts: Sequence[Context], ids: Collection[str]) -> Asked:
    """Those that have these ids. Of very many, only a sample are to be read."""
    own = [i for context in contexts for i in context.items if i.id in ids and i.disputed]
    with_text = _spread(sorted((item for item in own if item.sentence.text), key=lot), DISPUTES)
    return {item: [] for item in own} | {item: item.chosen for item in with_text}


def _lot(context: Context) -> tuple[object, ...]:
    text = context.sentence.text
    return text_key(text), [] if text else list(map(lot, context.items))


def _spread(ranked: list[T], most: int) -> list[T]:
    """At most so many, evenly spaced."""
    count = min(len(ranked), max(1, most))
    return [ranked[k * len(ranked) // count] for k in range(count)]


class Survey:
    def __init__(self, evidence: EvidenceSet, disambiguate: bool, jobs: int) -> None:
        self.evidence, self.disambiguate, self.jobs = evidence, disambiguate, jobs
        self.prepared: dict[Context, Measure] = {}
        """The evidence that was fetched, so that settling these sentences need not fetch it again."""

    def cases(self, contexts: Sequence[Context], consensus: Consensus, asked: Asked) -> Cases:
        def prepared(passage: Sequence[Context]) -> dict[Question, Measure]:
            questions = [
                Question(semantic, item, senses)
                for context in passage
                for semantic in [SemanticContext(context, self.disambiguate)]
                for item in context.items
                if (senses := asked.get(item) or semantic.open.get(item))
            ]
            measure = self.evidence.prepare(questions)
            self.prepared.update(dict.fromkeys(passage, measure))
            return {question: measure for question in questions if asked.get(question.item)}

        wanted = [context for context in contexts if any(map(asked.get, context.items))]
        size = _SENTENCES_AT_A_TIME
        passages = [wanted[start : start + size] for start in range(0, len(wanted), size)]
        with workers(self.jobs) as pool:
            # All is fetched before any is measured, since the sentence model works meanwhile.
            measures = {q: m for own in pool.map(prepared, passages) for q, m in own.items()}
        items = {item: context for context in contexts for item in context.items if item in asked}
        cases = self.evidence.measured(Cases(items, consensus))
        read(cases, measures.items())
        if len(contexts) > _WORTH_KEEPING * len(wanted):
            self.prepared.clear()
        return cases
