"""Chains to the senses in the sentence, and near it.

Counting chains rewards a sense for being well connected, whatever the context. So each is weighed

    1/length × ∏ 1/degree(inner synset) ÷ √(degree(a) × degree(b))

and by the share that the context sense has of its word. Many chains to one sense are one piece of
evidence, and chains to several senses are several, so a term is log(1 + Σ log(1 + support / floor)).
"""

import math
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cache, lru_cache
from itertools import chain

from ssi.algorithm.context import SemanticContext, own_synsets
from ssi.chains.chain import WEIGHT_UNIT, Pairs
from ssi.evidence.base import Measure, Question, Reader, Sources
from ssi.evidence.cases import Found
from ssi.evidence.hand_set import (
    CHAINS_BY_CHANCE,
    FURTHER,
    GUESSED_LINK,
    HALF_WEIGHT_AT,
    LEAST_SUPPORT,
    REACH,
)
from ssi.evidence.surroundings import Placed, Surroundings, word_starts
from ssi.lexicon.senses import Sense
from ssi.targets.target import Target

_TERMS = "chains.sentence", "untagged-words.chains", "nearby-sentences.chains"

Support = dict[Sense, float]
Links = Mapping[str, Mapping[str, float]]
"""The weight of the chains from one synset to another."""
Around = dict[str, list[Placed]]
"""By synset."""


class WeightedChains(Reader):
    def __init__(self, sources: Sources) -> None:
        self.sources = sources

    def prepare(self, questions: Sequence[Question]) -> Measure:
        reach = 0 if "nearby-sentences" in self.sources.without else REACH
        # A sentence is not even tagged unless a sense that is asked about has a place in the graph.
        candidates: dict[SemanticContext, set[str]] = defaultdict(set)
        for question in questions:
            if placed := [s.synset for s in question.senses if s.known and s.synsets]:
                candidates[question.context].update(placed)
        if not candidates:
            return lambda question: dict.fromkeys(_TERMS, [0.0] * len(question.senses))
        near = {each.context: each.context.neighbours(reach) for each in candidates}
        around = Surroundings(self.sources, chain(near, *near.values()))
        seen_from_outside = cache(around.everything)
        untagged = {context: _by_synset(around.untagged(context)) for context in near}
        nearby = {c: _by_synset(p for n in near[c] for p in seen_from_outside(n)) for c in near}
        links = self._links(
            Pairs(
                (own, {*_tagged(each), *untagged[each.context], *nearby[each.context]})
                for each, own in candidates.items()
            )
        )
        unchanging: dict[Target, tuple[list[Support], list[Support], dict[Sense, int]]] = {}
        in_context = lru_cache(8)(lambda context, words_open: _tagged(context))

        def measure(question: Question) -> Found:
            item, context = question.item, question.context.context
            if item not in unchanging:
                unchanging[item] = (
                    _support(question, untagged.get(context, {}), links),
                    _support(question, nearby.get(context, {}), links, by_distance=False),
                    question.apart,
                )
            own_words, neighbours, question.apart = unchanging[item]
            sure = in_context(question.context, len(question.context.open))
            # An expression with the word in it is as sure as a tagged word, and counts with them too.
            if expressions := around.expressions(item):
                sure = _by_synset(chain(*sure.values(), expressions))
            tagged = _support(question, sure, links)
            for k, sense in enumerate(question.senses):
                # A chain within the sentence explains more than one out of it.
                further = {other: FURTHER * each for other, each in neighbours[k].items()}
                question.support[sense] = further | own_words[k] | tagged[k]
            return {
                name: question.fair(list(map(_log_sum, supports)), CHAINS_BY_CHANCE)
                for name, supports in zip(_TERMS, (tagged, own_words, neighbours), strict=True)
            }

        return measure

    def _links(self, pairs: Pairs) -> Links:
        graph, grammar = self.sources.graph, self.sources.grammar
        found = graph.connections(pairs, grammar)
        sure = found
        if "gloss-link" in grammar.relations:
            sure = graph.connections(found, grammar.without({"gloss-link"}))
        links: dict[str, dict[str, float]] = defaultdict(dict)
        for (a, b), link in found.items():
            own = sure[a, b].weight if (a, b) in sure else 0
            links[a][b] = own + GUESSED_LINK * (link.weight - own)
        return links


def _tagged(context: SemanticContext) -> Around:
    return _by_synset(
        (sense, share, item.token.start)
        for item, shares in context.shares.items()
        for sense, share in shares.items()
        if sense.known
    )


def _by_synset(placed: Iterable[Placed]) -> Around:
    around: Around = {}
    for each in placed:
        around.setdefault(each[0].synset, []).append(each)
    return around


def _support(
    question: Question, around: Around, links: Links, by_distance: bool = True
) -> list[Support]:
    support: list[Support] = [{} for _ in question.senses]
    if not (around and links):
        return support
    item = question.item
    others, starts = around.keys() - own_synsets(item), word_starts(item.sentence.text)
    place = bisect_left(starts, item.token.start)
    for sense, found in zip(question.senses, support, strict=True):
        weights = links.get(sense.synset, {})
        for synset in weights.keys() & others:
            for other, share, start in around[synset]:
                if by_distance:
                    apart = abs(bisect_left(starts, start) - place)
                    question.apart[other] = min(apart, question.apart.get(other, apart))
                    share /= 1 + apart / HALF_WEIGHT_AT
                degrees = math.sqrt(max(1, sense.degree * other.degree))
                found[other] = found.get(other, 0) + share * weights[synset] / WEIGHT_UNIT / degrees
    return support


def _log_sum(support: Support) -> float:
    if not support:
        return 0.0
    return math.log1p(math.fsum([math.log1p(each / LEAST_SUPPORT) for each in support.values()]))
