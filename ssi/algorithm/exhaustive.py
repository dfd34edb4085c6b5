"""The configuration of senses with the most mutual interconnection (Navigli 2006).

A configuration scores the sum of 1/length over all chains between its senses, and from them to the
fixed context. A sense scores what the best configuration with it scores.
"""

from collections.abc import Mapping
from fractions import Fraction
from itertools import combinations

import numpy as np

from ssi.algorithm.context import SemanticContext, own_synsets
from ssi.chains.chain import SIXTIETHS, Connection, Pair
from ssi.lexicon.senses import Sense
from ssi.targets.target import Target


def best_with_each_sense(
    context: SemanticContext, links: Mapping[Pair, Connection]
) -> dict[Target, dict[Sense, Fraction]]:
    """All configurations are scored at once, in an array with an axis for each ambiguous word."""
    words = [word for word, senses in context.open.items() if len(senses) > 1]
    fixed = {s for item, senses in context.shares.items() if item not in words for s in senses}
    total = np.zeros([len(context.open[word]) for word in words], dtype=np.int64)

    def closeness(word: Target, sense: Sense, other: Sense) -> int:
        link = other.synset not in own_synsets(word) and links.get((sense.synset, other.synset))
        return link.closeness if link else 0

    def along(*chosen: Target) -> list[int]:
        return [len(context.open[word]) if word in chosen else 1 for word in words]

    for word in words:
        to_fixed = [sum(closeness(word, s, other) for other in fixed) for s in context.open[word]]
        total += np.reshape(to_fixed, along(word))
    for a, b in combinations(words, 2):
        between = [closeness(a, s, other) for s in context.open[a] for other in context.open[b]]
        total += np.reshape(between, along(a, b))
    best = {}
    for word, senses in context.open.items():
        others = tuple(axis for axis, other in enumerate(words) if other is not word)
        totals = np.atleast_1d(total.max(axis=others))
        best[word] = {s: Fraction(int(t), SIXTIETHS) for s, t in zip(senses, totals, strict=True)}
    return best
