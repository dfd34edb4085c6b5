"""Which senses the uses most like this one have: a ridge regression for each word.

Its inputs are the sentence model's vectors of the word's uses, and its targets their likely senses.
A use that the regression was fitted on gets the score that it would have had if left out.
"""

import threading
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from heapq import nsmallest

import numpy as np

from ssi.evidence.ballots import Word, word_of
from ssi.evidence.base import Measure, Question, Reader
from ssi.evidence.cases import Found
from ssi.evidence.consensus import Consensus, Shares, UseKey, use_key
from ssi.evidence.gloss import use_of
from ssi.evidence.hand_set import FEWEST_USES, MOST_USES, MOST_USES_IN_ALL
from ssi.evidence.options import Array
from ssi.language.sentence_model import SentenceModel, Vectors
from ssi.targets.target import Target, lot

Waiting = Callable[[], dict[UseKey, Vectors]]


class Likeness(Reader):
    """The regressions are made when they are first needed. From then on it holds no items."""

    def __init__(
        self, items: Sequence[Target], consensus: Consensus, model: Callable[[], SentenceModel]
    ) -> None:
        self._items, self._consensus, self._model = items, consensus, model
        self._fitting = threading.Lock()
        self._begun, self._fitted = cache(self._begin), cache(self._fit)

    def prepare(self, questions: Sequence[Question]) -> Measure:
        """The term is how much more of a sense an item's neighbours have than its word's uses do."""
        with self._fitting:
            compared, _ = self._begun()
        asked = {q.item for q in questions if q.item.sentence.text and word_of(q.item) in compared}
        new = [item for item in asked if use_key(item) not in compared[word_of(item)]]
        vectors = cache(self._vectors(new))

        @cache
        def scores(item: Target) -> Mapping[str, float]:
            with self._fitting:
                ridge = self._fitted()[word_of(item)]
            return ridge.left_out(key := use_key(item)) or ridge.scores(vectors()[key])

        def measure(question: Question) -> Found:
            if question.item not in asked:
                return {}
            found = scores(question.item)
            return {"precedents.likeness": [found.get(s.synset, 0) for s in question.senses]}

        return measure

    def _begin(self) -> tuple[dict[Word, dict[UseKey, Shares]], list[Waiting]]:
        """The uses to fit on, by word, and the model's work on them."""
        compared, uses, self._items = _compared(self._items), self._consensus.uses, ()
        shares = {
            word: {key: uses[word][key] for key in map(use_key, own)}
            for word, own in compared.items()
        }
        return shares, [self._vectors([item for own in compared.values() for item in own])]

    def _fit(self) -> dict[Word, "Ridge"]:
        compared, waiting = self._begun()
        vectors = waiting.pop()()  # so that they are freed once the regressions are made
        return {
            word: Ridge(own, np.array([vectors[key] for key in own], dtype=float))
            for word, own in compared.items()
        }

    def _vectors(self, items: list[Target]) -> Waiting:
        if not items:
            return dict
        excerpts = {use_key(item): use_of(item) for item in items}
        wait = self._model().embed(excerpts.values())

        def vectors() -> dict[UseKey, Vectors]:
            found = wait()
            return {key: found[excerpt].ravel() for key, excerpt in excerpts.items()}

        return vectors


def _compared(items: Sequence[Target]) -> dict[Word, list[Target]]:
    """The uses that each word's regression is fitted on. In a large corpus they are a sample."""
    uses = defaultdict(list)
    for item in (item for item in items if item.answers and item.sentence.text):
        uses[word_of(item)].append(item)
    words = {
        word: own
        for word, own in uses.items()
        if len(own) >= FEWEST_USES and len({sense for item in own for sense in item.chosen}) > 1
    }
    sizes = [len(own) for own in words.values()]
    fitting = (n for n in MOST_USES if sum(min(n, size) for size in sizes) <= MOST_USES_IN_ALL)
    most, room, compared = next(fitting, MOST_USES[-1]), MOST_USES_IN_ALL, {}
    for word in sorted(words, key=lambda word: (-len(words[word]), word)):
        compared[word] = nsmallest(most, words[word], key=lot)
        if (room := room - len(compared[word])) <= 0:
            break
    return compared


class Ridge:
    def __init__(self, uses: Mapping[UseKey, Shares], vectors: Array) -> None:
        self.synsets = sorted({synset for shares in uses.values() for synset in shares})
        targets = np.array([[own.get(id_, 0) for id_ in self.synsets] for own in uses.values()])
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
        self._left_out = dict(zip(uses, scores, strict=True))

    def left_out(self, use: UseKey) -> dict[str, float]:
        """It is empty unless the regression was fitted on that use."""
        return self._named(self._left_out[use]) if use in self._left_out else {}

    def scores(self, vector: Vectors) -> dict[str, float]:
        return self._named((vector - self._centre) @ self._slopes)

    def _named(self, scores: Array) -> dict[str, float]:
        return dict(zip(self.synsets, scores.round(5).tolist(), strict=True))
