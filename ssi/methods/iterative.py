"""`paper` and `sum`: the SSI iteration under each of the papers' scores."""

from collections.abc import Mapping

from ssi.algorithm.context import SemanticContext
from ssi.algorithm.iteration import Scores, iterate
from ssi.algorithm.scores import PAPER_THRESHOLD, score_paper, score_sum
from ssi.chains.chain import Connection, Pair
from ssi.methods.base import Method
from ssi.targets.target import Target


class Sum(Method):
    score = staticmethod(score_sum)

    def decide(self, contexts: list[SemanticContext]) -> None:
        pairs = (pair for context in contexts for pair in context.pairs())
        connections = self.graph.connections(pairs, self.grammar)
        for context in contexts:
            self._iterate(context, connections)

    def _iterate(self, context: SemanticContext, connections: Mapping[Pair, Connection]) -> None:
        def scores(word: Target) -> Scores:
            return {
                sense: self.score(list(context.links(word, sense, connections).values()))
                for sense in context.open[word]
            }

        for word, scored in iterate(context, scores, self.threshold):
            self.record(context, word, scored, connections)


class Paper(Sum):
    score = staticmethod(score_paper)
    default_threshold = PAPER_THRESHOLD
