"""`exhaustive`: the search of `algorithm/exhaustive.py`, on the sentences small enough for it."""

import math
from fractions import Fraction

from ssi.algorithm.context import SemanticContext
from ssi.algorithm.exhaustive import best_with_each_sense
from ssi.methods.base import Method

MAX_CONFIGURATIONS = 2_000_000
"""In one sentence. Past this, its words are left undecided."""


class Exhaustive(Method):
    def decide(self, contexts: list[SemanticContext]) -> None:
        feasible = []
        for context in contexts:
            if math.prod(map(len, context.open.values())) <= MAX_CONFIGURATIONS:
                feasible.append(context)
                continue
            for word in context.open:
                context.suggestions[word].reason = f"over {MAX_CONFIGURATIONS:,} configurations"
        pairs = (pair for context in feasible for pair in context.pairs())
        links = self.graph.connections(pairs, self.grammar)
        for context in feasible:
            for word, scores in best_with_each_sense(context, links).items():
                # A word that adds nothing to the best configuration has no evidence of its own.
                if not any(context.links(word, sense, links) for sense in scores):
                    scores = dict.fromkeys(scores, Fraction(0))
                self.record(context, word, scores, links)
