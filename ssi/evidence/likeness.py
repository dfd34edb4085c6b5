"""Which senses the uses most like this one have: a ridge regression for each word.

Its inputs are the sentence model's vectors of the word's uses, and its targets their likely senses.
A use that the regression was fitted on gets the score that it would have had if left out.
"""

import threading
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from heapq import nsmallest

import numpy as np

from ssi.evidence.ballots import Array, Word, word_of
from ssi.evidence.consensus import Consensus, Use
from ssi.evidence.gloss import use_of
from ssi.language.sentence_model import SentenceModel, Vectors
from ssi.support.cache import text_key
from ssi.targets.target import Target

_FEWEST_USES = 8
_MOST_USES = range(500, 49, -50)
"""Of one word: the first of these that leaves room for every word."""
_MOST_IN_ALL = 10_000
"""Uses. The words with most come first, and the rest of a huge corpus goes without."""

Waiting = Callable[[], dict[Target, Vectors]]


class Likeness:
    def __init__(self, consensus: Consensus, model: Callable[[], SentenceModel]) -> None:
        self._consensus, self._model = consensus, model
        self._fitting = threading.Lock()
        self._begun, self._fitted = cache(self._begin), cache(self._fit)

    def of(self, items: Sequence[Target]) -> Callable[[Target], Mapping[str, float] | None]:
        """How much more of each synset an item's neighbours have than its word's uses at large.

        The model starts on them now, and the function that is returned waits for it.
        """
        with self._fitting:
            compared, fitted_on, _ = self._begun()
        items = [item for item in items if item.sentence.text and word_of(item) in compared]
        uses = {item: self._consensus.own_use(item) for item in items}
        own = {item: use.item for item, use in uses.items() if use and use.item in fitted_on}
        vectors = cache(self._vectors([item for item in items if item not in own]))

        def scores(item: Target) -> Mapping[str, float] | None:
            if item not in uses:
                return None
            with self._fitting:
                ridge = self._fitted()[word_of(item)]
            return ridge.left_out(own[item]) if item in own else ridge.scores(vectors()[item])

        return cache(scores)

    def _begin(self) -> tuple[dict[Word, list[Use]], set[Target], list[Waiting]]:
        """The uses to fit on, by word and as a set, and the model's work on them."""
        compared = _compared(self._consensus)
        items = [use.item for own in compared.values() for use in own]
        return compared, set(items), [self._vectors(items)]

    def _fit(self) -> dict[Word, "Ridge"]:
        compared, _, waiting = self._begun()
        vectors = waiting.pop()()  # so that they are freed once the regressions are made
        return {
            word: Ridge(own, np.array([vectors[use.item] for use in own], dtype=float))
            for word, own in compared.items()
        }

    def _vectors(self, items: list[Target]) -> Waiting:
        if not items:
            return dict
        excerpts = {item: use_of(item) for item in items}
        wait = self._model().embed(excerpts.values())

        def vectors() -> dict[Target, Vectors]:
            found = wait()
            return {item: found[excerpt].ravel() for item, excerpt in excerpts.items()}

        return vectors


def _compared(consensus: Consensus) -> dict[Word, list[Use]]:
    """The uses that each word's regression is fitted on. In a large corpus they are a sample."""
    words = {}
    for word, uses in consensus.uses.items():
        own = [item for item in uses if item.sentence.text]
        if len(own) >= _FEWEST_USES and len({s for item in own for s in item.chosen}) > 1:
            words[word] = own
    sizes = [len(own) for own in words.values()]
    fitting = (n for n in _MOST_USES if sum(min(n, size) for size in sizes) <= _MOST_IN_ALL)
    most, room, compared = next(fitting, _MOST_USES[-1]), _MOST_IN_ALL, {}
    for word in sorted(words, key=lambda word: (-len(words[word]), word)):
        drawn = nsmallest(most, words[word], key=_lot)
        compared[word] = [Use(item, consensus.uses[word][item]) for item in drawn]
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
        self._left_out = {use.item: row for use, row in zip(uses, scores, strict=True)}

    def left_out(self, item: Target) -> dict[str, float]:
        return self._named(self._left_out[item])

    def scores(self, vector: Vectors) -> dict[str, float]:
        return self._named((vector - self._centre) @ self._slopes)

    def _named(self, scores: Array) -> dict[str, float]:
        return dict(zip(self.synsets, scores.round(5).tolist(), strict=True))


def _lot(item: Target) -> tuple[int, int, str]:
    """An order in which no name, and no place in the input, plays a part."""
    return text_key(item.sentence.text), item.token.start, item.id
