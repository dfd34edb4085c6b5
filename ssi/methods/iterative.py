"""`paper` and `sum`: the SSI iteration under each of the papers' scores."""

from collections.abc import Mapping

from ssi.chains import Connection, Pair
from ssi.context import SemanticContext
from ssi.iteration import Scores, iterate
from ssi.methods.base import Method, anchors, verdict
from ssi.panel import Item
from ssi.scores import PAPER_THRESHOLD, score_paper, score_sum
from ssi.senses import Sense


class Sum(Method):
    score = staticmethod(score_sum)

    def decide(self, contexts: list[SemanticContext]) -> None:
        pairs = (pair for context in contexts for pair in context.pairs())
        connections = self.run.graph.connections(pairs, self.run.grammar)
        for context in contexts:
            self._iterate(context, connections)

    def _iterate(self, context: SemanticContext, connections: Mapping[Pair, Connection]) -> None:
        def links(word: Item) -> dict[Sense, dict[Sense, Connection]]:
            around = context.around(word).items()
            return {
                sense: {
                    o: link for id_, o in around if (link := connections.get((sense.synset, id_)))
                }
                for sense in context.open[word]
            }

        def scores(word: Item) -> Scores:
            return {sense: self.score(list(found.values())) for sense, found in links(word).items()}

        for word, scored in iterate(context, scores, self.threshold):
            decision = context.decisions[word] = verdict(word, scored, self.threshold)
            found = links(word)
            for candidate in decision.candidates:
                support = {other: link.weight for other, link in found[candidate.sense].items()}
                candidate.anchors = anchors(support)


class Paper(Sum):
    score = staticmethod(score_paper)
    default_threshold = PAPER_THRESHOLD
