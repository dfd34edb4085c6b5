"""Which senses the uses most like this one have: a ridge regression for each word.

Its inputs are the sentence model's vectors of the word's uses, and its targets their likely senses.
A use that the regression was fitted on gets the score that it would have had if left out.
"""

import threading
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from heapq import nsmallest

import numpy as np

from ssi.corpus.item import Item
from ssi.evidence.ballots import Array, Word, word_of
from ssi.evidence.consensus import Consensus, Use
from ssi.evidence.gloss import use_of
from ssi.language.sentence_model import SentenceModel, Vectors
from ssi.support.cache import text_key

_FEWEST_USES = 8
_MOST_USES = range(500, 49, -50)
"""Of one word: the first of these that leaves room for every word."""
_MOST_IN_ALL = 10_000
"""Uses. The words with most come first, and the rest of a huge corpus goes without."""
_AT_A_TIME = 1_000


class Likeness:
    def __init__(self, consensus: Consensus, model: Callable[[], SentenceModel]) -> None:
        self._consensus, self._model = consensus, model
        self._fitting, self._fitted = threading.Lock(), cache(self._fit)

    def of(self, items: Sequence[Item]) -> dict[Item, Mapping[str, float]]:
        """How much more of each synset an item's neighbours have than its word's uses at large."""
        with self._fitting:
            ridges = self._fitted()
        found, new = {}, []
        for item in (item for item in items if item.sentence.text and word_of(item) in ridges):
            use, left_out = self._consensus.own_use(item), ridges[word_of(item)].left_out
            if use and use.item in left_out:
                found[item] = left_out[use.item]
            else:
                new.append(item)
        vectors = self._vectors(new)
        return found | {item: ridges[word_of(item)].scores(vectors[item]) for item in new}

    def _fit(self) -> dict[Word, "Ridge"]:
        compared = _compared(self._consensus)
        vectors = self._vectors([use.item for own in compared.values() for use in own])
        return {
            word: Ridge(own, np.array([vectors[use.item] for use in own], dtype=float))
            for word, own in compared.items()
        }

    def _vectors(self, items: list[Item]) -> dict[Item, Vectors]:
        """In the order of their sentences, each of which the model then reads once."""
        vectors: dict[Item, Vectors] = {}
        items = sorted(items, key=lambda item: item.sentence.text)
        for start in range(0, len(items), _AT_A_TIME):
            excerpts = {item: use_of(item) for item in items[start : start + _AT_A_TIME]}
            found = self._model().embed(excerpts.values())()
            vectors |= {item: found[excerpt].ravel() for item, excerpt in excerpts.items()}
        return vectors


def _compared(consensus: Consensus) -> dict[Word, list[Use]]:
    """The uses that each word's regression is fitted on. In a large corpus they are a sample."""
    words = {}
    for word, uses in consensus.uses.items():
        own = [use for use in uses.values() if use.item.sentence.text]
        if len(own) >= _FEWEST_USES and len({s for use in own for s in use.item.chosen}) > 1:
            words[word] = own
    sizes = [len(own) for own in words.values()]
    fitting = (n for n in _MOST_USES if sum(min(n, size) for size in sizes) <= _MOST_IN_ALL)
    most, room, compared = next(fitting, _MOST_USES[-1]), _MOST_IN_ALL, {}
    for word in sorted(words, key=lambda word: (-len(words[word]), word)):
        compared[word] = nsmallest(most, words[word], key=_lot)
        if (room := room - len(compared[word])) <= 0:
            break
    return compared


class Ridge:
    def __init__(self, uses: list[Use], vectors: Array) -> None:
        self.synsets = sorted({synset for use in uses for synset in use.shares})
        targets = np.array([[use.shares.get(id_, 0) for id_ in self.synsets] for use in uses])
        count, self._centre = len(uses), vectors.mean(axis=0)
        inputs, targets = vectors - self._centre, targets - targets.mean(axis=0)
        # In units of the uses' own spread, so that any model's vectors will do.
        spread = (inputs**2).sum() / count + 1e-6
        inverse = np.linalg.inv(inputs @ inputs.T / spread + np.eye(count))
        residuals = inverse @ targets
        self._slopes = inputs.T @ residuals / spread
        # Leaving a use out moves the mean too, which is the regression's intercept.
        predicted = targets - residuals / (inverse.diagonal() - 1 / count)[:, None]
        scores = predicted + targets / (count - 1)
        self.left_out = {use.item: self._named(row) for use, row in zip(uses, scores, strict=True)}

    def scores(self, vector: Vectors) -> dict[str, float]:
        return self._named((vector - self._centre) @ self._slopes)

    def _named(self, scores: Array) -> dict[str, float]:
        return dict(zip(self.synsets, scores.round(5).tolist(), strict=True))


def _lot(use: Use) -> tuple[int, int, str]:
    """An order in which no name, and no place in the input, plays a part."""
    return text_key(use.item.sentence.text), use.item.token.start, use.item.id
