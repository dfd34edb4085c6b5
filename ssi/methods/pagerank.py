"""Personalised PageRank for each word, as a baseline.

    rank = 0.85 × M rank + 0.15 × v

v is spread evenly over the senses around the word, and M is a random step along the relations of
the grammar, in either direction.
"""

import numpy as np
from scipy import sparse

from ssi.algorithm.context import SemanticContext
from ssi.algorithm.iteration import Scores
from ssi.methods.base import Run
from ssi.methods.baselines import Baseline
from ssi.targets.target import Target

DAMPING = 0.85
ITERATIONS = 30


class PageRank(Baseline):
    def __init__(self, run: Run) -> None:
        super().__init__(run)
        neighbours = self.graph.neighbours(self.grammar.relations, self.grammar.ignored_sources)
        self.place = {synset: i for i, synset in enumerate(sorted(neighbours))}
        starts = [self.place[a] for a, ends in neighbours.items() for _ in ends]
        ends = [self.place[b] for ends in neighbours.values() for b in ends]
        size = len(self.place)
        edges = np.array([starts + ends, ends + starts], dtype=np.int32)
        linked = sparse.csr_array(
            (np.ones(edges.shape[1]), tuple(edges)), shape=(size, size)
        ).sign()
        self.step = (linked @ sparse.diags_array(DAMPING / linked.sum(axis=0).clip(min=1))).tocsr()

    def scores(self, word: Target, context: SemanticContext) -> Scores:
        around = [self.place[synset] for synset in context.around(word)]
        rank = np.zeros(len(self.place))
        rank[around] = 1 / max(1, len(around))
        restart = (1 - DAMPING) * rank[around]
        for _ in range(ITERATIONS):
            rank = self.step @ rank
            rank[around] += restart
        return {s: float(rank[self.place[s.synset]]) if s.known else 0 for s in context.open[word]}
