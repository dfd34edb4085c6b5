"""One sense a discourse: the senses that the same word has elsewhere in the document."""

from collections import Counter, defaultdict
from functools import cache, lru_cache

import numpy as np

from ssi.evidence.base import Evidence
from ssi.evidence.cases import Cases, Terms
from ssi.targets.contexts import Context
from ssi.targets.target import Target

_DOCUMENTS_KEPT = 64


class Discourse(Evidence):
    name = "discourse"

    def __init__(self) -> None:
        self._uses = lru_cache(_DOCUMENTS_KEPT)(_uses)

    def measure(self, cases: Cases) -> Terms:
        @cache
        def settled(first: Context, lemma: str) -> tuple[dict[str, set[str]], Counter[str]]:
            """The synsets of each settled use, by its id; and how many uses have each synset."""
            uses = ((use.id, use.settled) for use in self._uses(first).get(lemma, ()))
            found = {id_: {sense.synset for sense in senses} for id_, senses in uses if senses}
            return found, Counter(synset for synsets in found.values() for synset in synsets)

        shares = np.zeros(len(cases.choice))
        for item, context in zip(cases.items, cases.contexts, strict=True):
            if len(context.document) == len(context.items) == 1:
                continue
            uses, counts = settled(context.document[0], item.lemma)
            own = uses.get(item.id, set())
            if others := len(uses) - bool(own):
                found = [counts[s.synset] - (s.synset in own) for s in cases.senses(item)]
                shares[cases.span(item)] = [count / (others + 1) for count in found]
        return {"discourse.share": shares}


def _uses(first: Context) -> dict[str, list[Target]]:
    """By lemma, in the document that starts with this sentence."""
    uses = defaultdict(list)
    for context in first.document:
        for item in context.items:
            uses[item.lemma].append(item)
    return uses
