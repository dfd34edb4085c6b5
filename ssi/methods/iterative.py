"""`paper` and `sum`: the SSI iteration under each of the papers' scores."""

from ssi.algorithm.context import SemanticContext
from ssi.algorithm.iteration import Scores, iterate
from ssi.algorithm.scores import PAPER_THRESHOLD, score_paper, score_sum
from ssi.methods.base import Method
from ssi.targets.target import Target


class Sum(Method):
    score = staticmethod(score_sum)

    def decide(self, contexts: list[SemanticContext]) -> None:
        pairs = (pair for context in contexts for pair in context.pairs())
        connections = self.graph.connections(pairs, self.grammar)

        def scores(contexts: list[SemanticContext]) -> dict[Target, Scores]:
            return {
                word: {s: self.score([*c.links(word, s, connections).values()]) for s in senses}
                for c in contexts
                for word, senses in c.open.items()
            }

        for context, word, scored in iterate(contexts, scores, self.threshold):
            self.record(context, word, scored, connections)


class Paper(Sum):
    score = staticmethod(score_paper)
    default_threshold = PAPER_THRESHOLD
