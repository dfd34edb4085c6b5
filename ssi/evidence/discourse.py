"""One sense a discourse: the senses that the same word has elsewhere in the document."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cache

from ssi.corpus.decisions import settled_senses
from ssi.corpus.item import Item
from ssi.corpus.panel import Context
from ssi.evidence.base import Evidence, Measure, Question, Terms


class Discourse(Evidence):
    names = ("discourse",)

    def prepare(self, questions: Sequence[Question]) -> Measure:
        settled_in = cache(_settled_uses)

        def measure(question: Question) -> Terms:
            item, document = question.item, question.context.context.document
            others = [use for use in settled_in(document[0])[item.lemma] if use.id != item.id]
            counts = Counter(sense.synset for use in others for sense in settled_senses(use))
            shares = [counts[sense.synset] / (len(others) + 1) for sense in question.senses]
            return {"discourse.share": shares}

        return measure


def _settled_uses(first: Context) -> dict[str, list[Item]]:
    """By lemma, in the document that starts with this sentence."""
    uses = defaultdict(list)
    for item in (item for context in first.document for item in context.items):
        if settled_senses(item):
            uses[item.lemma].append(item)
    return uses
