"""The senses around a word that are not in its semantic context: untagged words, and neighbours."""

from collections.abc import Iterable
from functools import cache, lru_cache

from ssi.algorithm.context import shares_of
from ssi.evidence.base import Sources
from ssi.evidence.hand_set import LIKELY
from ssi.language.sentences import Token
from ssi.language.words import tokenise
from ssi.lexicon.senses import Sense, Senses
from ssi.targets.contexts import Context
from ssi.targets.target import Target

_SENTENCES_KEPT = 3_000

Placed = tuple[Sense, float, int]
"""A sense, its share of its word, and where that word starts."""


class Surroundings:
    """The senses of the words around each item."""

    def __init__(self, sources: Sources, contexts: Iterable[Context]) -> None:
        self.inventory = inventory = sources.inventory
        self.disambiguate = sources.disambiguate
        self.uses_untagged = "untagged-words" not in sources.without
        self._likely = cache(lambda lemma, pos: _likely(inventory.senses(lemma, pos)))
        sentences = {context.sentence for context in contexts} if self.uses_untagged else set()
        self._tagged = {s: found for s in sentences if (found := sources.tagged.get(s)) is not None}
        new = list(sentences - self._tagged.keys())
        tagged = inventory.language.tag(new, inventory, sources.cache) if new else []
        fresh = dict(zip(new, tagged, strict=True))
        if len(sources.tagged) > _SENTENCES_KEPT:
            sources.tagged.clear()
        sources.tagged.update(fresh)
        self._tagged |= fresh

    def untagged(self, context: Context) -> list[Placed]:
        """The likely senses of the words that nobody answered, whether items or not."""
        if not self.uses_untagged:
            return []
        unanswered = (i for i in context.items if not (i.answers or i.known or self.disambiguate))
        placed = [(*each, i.token.start) for i in unanswered for each in _likely(i.senses)]
        return self._senses(self._tagged[context.sentence]) + placed

    def expressions(self, item: Target) -> list[Placed]:
        """Those of the untagged that the word is part of: `savings bank`, for `bank`."""
        tokens = self._tagged.get(item.sentence, [])
        return self._senses(
            token for token in tokens if token.start <= item.token.start < token.end
        )

    def everything(self, context: Context) -> list[Placed]:
        """A sentence as its neighbours see it."""
        return self.untagged(context) + [
            (sense, share, item.token.start)
            for item in context.items
            for sense, share in shares_of(item, self.disambiguate).items()
            if share > LIKELY and sense.known
        ]

    def _senses(self, tokens: Iterable[Token]) -> list[Placed]:
        return [(*each, t.start) for t in tokens for each in self._likely(t.lemma, t.tag)]


@lru_cache(maxsize=256)
def word_starts(text: str) -> list[int]:
    """Distances are counted in words, not characters, so that spacing changes nothing."""
    return [start for start, _ in tokenise(text)]


def _likely(senses: Senses) -> list[tuple[Sense, float]]:
    return [(sense, share) for sense, share in senses.shares.items() if share > LIKELY]
