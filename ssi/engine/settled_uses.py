"""Precedents: the uses of a sense that are settled already, in the user's own corpus."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cache, lru_cache
from heapq import nlargest

from ssi.lexicon.senses import Sense
from ssi.targets.target import Target

SHOWN = 2
_COMPARED = 100
"""Of a very common sense, an even spread of its uses is enough."""
_WORDS_AROUND = 6


class SettledUses:
    def __init__(self, items: Iterable[Target]) -> None:
        self._uses: dict[str, list[Target]] = defaultdict(list)
        for item in items:
            self._uses[item.lemma].append(item)
        self._settled = cache(self._by_synset)

    def _by_synset(self, lemma: str) -> dict[str, list[Target]]:
        uses, found = self._uses[lemma], defaultdict(list)
        for use in uses[:: 1 + len(uses) // (5 * _COMPARED)]:
            if use.known or len(use.answers) > 1:
                for synset in {sense.synset for sense in use.settled}:
                    found[synset].append(use)
        return found

    def forget(self) -> None:
        """After a review, which may have settled a use."""
        self._settled.cache_clear()

    def of(self, item: Target, sense: Sense) -> tuple[Target, ...]:
        """Those whose nearby words are most like the item's. A review counts above agreement."""
        settled = [u for u in self._settled(item.lemma).get(sense.synset, ()) if u.id != item.id]
        own = _around(item)

        def likeness(use: Target) -> tuple[float, bool, bool]:
            shared = sum(min(own[word], near) for word, near in _around(use).items() if word in own)
            return shared, bool(use.known), use.sentence.document == item.sentence.document

        return tuple(nlargest(SHOWN, settled[:: 1 + len(settled) // _COMPARED], key=likeness))


@lru_cache(maxsize=4096)
def _around(item: Target) -> dict[str, float]:
    """The words on either side. Nearer ones count more, and so do longer ones, which say more."""
    text, token = item.sentence.text.lower(), item.token
    sides = text[: token.start].split()[::-1], text[token.end :].split()
    return {
        word: min(len(word), 6) / apart
        for side in sides
        for apart, word in enumerate(side[:_WORDS_AROUND], start=1)
    }
