"""Which senses the uses most like this one have: a ridge regression for each word.

Its inputs are the sentence model's vectors of the word's uses, and its targets their likely senses.
A use that the regression was fitted on gets the score that it would have had if left out.
"""

import threading
from collections.abc import Callable, Mapping, Sequence
from functools import cache

import numpy as np

from ssi.corpus.item import Item
from ssi.evidence.ballots import Array, Word, word_of
from ssi.evidence.consensus import Consensus, Use
from ssi.evidence.gloss import use_of
from ssi.language.sentence_model import SentenceModel, Vectors
from ssi.support.cache import text_key

_FEWEST_USES, _MOST_USES = 8, 500
"""Of one word."""
_MOST_IN_ALL = 30_000
"""Uses. The words with most come first, and the rest of a huge corpus goes without."""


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
        compared: dict[Word, list[Use]] = {}
        room = _MOST_IN_ALL
        for word, uses in sorted(self._consensus.uses.items(), key=lambda w: (-len(w[1]), w[0])):
            own = sorted((use for use in uses.values() if use.item.sentence.text), key=_lot)
            own = own[: min(_MOST_USES, room)]
            if len(own) >= _FEWEST_USES and len({s for use in own for s in use.item.chosen}) > 1:
                compared[word], room = own, room - len(own)
        vectors = self._vectors([use.item for own in compared.values() for use in own])
        return {
            word: Ridge(own, np.array([vectors[use.item] for use in own], dtype=float))
            for word, own in compared.items()
        }

    def _vectors(self, items: list[Item]) -> dict[Item, Vectors]:
        excerpts = {item: use_of(item) for item in items}
        found = self._model().embed(excerpts.values())() if items else {}
        return {item: found[excerpt].ravel() for item, excerpt in excerpts.items()}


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
