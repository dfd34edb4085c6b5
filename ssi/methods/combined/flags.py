"""Senses that nobody chose: a contender has a fair chance, and a flag outweighs even the votes.

Neither changes a suggestion. Quick evidence first finds each word's best challenger, and only one
that comes close is weighed with all the evidence.
"""

import math
from dataclasses import replace

from ssi.algorithm.context import SemanticContext
from ssi.evidence import EvidenceSet
from ssi.evidence.base import Question, Sources
from ssi.lexicon.senses import Sense
from ssi.methods.combined.fit import Fit
from ssi.methods.combined.logit import probabilities, utilities
from ssi.methods.combined.reasons import telling_anchors
from ssi.methods.combined.weights import contributions
from ssi.targets.suggestions import Candidate
from ssi.targets.target import Target

_CLOSE = {False: math.log(1 / 2), True: math.log(1 / 5)}
"""Quick odds against the best of the chosen senses, by whether the word is in dispute."""
_FLAG = 0.5
_CONTENDER = 0.15
"""The probability of the challenger, among itself and the chosen senses."""


class Flags:
    def __init__(self, sources: Sources, evidence: EvidenceSet, fit: Fit) -> None:
        without = {*sources.without, "nearby-sentences"}
        near = replace(sources, grammar=sources.grammar.up_to(2), without=without)
        self.quick, self.full = EvidenceSet(near, fit.consensus, quick=True), evidence
        self.fit, self.weights = fit, fit.all_senses

    def raise_on(self, contexts: list[SemanticContext]) -> None:
        heard = self._challenges(contexts)
        measure = self.full.prepare(heard)
        for question in heard:
            terms = self.fit.tempered(question.item, measure(question), dispute=False)
            sense = question.senses[-1]
            chance = probabilities(terms, self.weights, len(question.senses))[-1]
            evidence = contributions(terms, self.weights, -1)
            challenger = Candidate(sense, (), chance, evidence, telling_anchors(question, sense))
            suggestion = question.context.suggestions[question.item]
            if chance > _FLAG:
                suggestion.flag = challenger
            elif chance > _CONTENDER and question.item.disputed:
                suggestion.contender = challenger

    def _challenges(self, contexts: list[SemanticContext]) -> list[Question]:
        screened = [
            Question(context, item, item.chosen + outsiders)
            for context in contexts
            for item in context.suggestions
            if item.answers and not item.known and (outsiders := _outsiders(item))
        ]
        measure = self.quick.prepare(screened)
        heard = []
        for question in screened:
            item, chosen = question.item, question.item.chosen
            scores = utilities(measure(question), self.weights, len(question.senses))
            best = max(scores[len(chosen) :])
            if best - max(scores[: len(chosen)]) > _CLOSE[item.disputed]:
                challenger = question.senses[scores.index(best, len(chosen))]
                heard.append(Question(question.context, item, [*chosen, challenger]))
        return heard


def _outsiders(item: Target) -> list[Sense]:
    """The senses that nobody chose. Quick evidence rates alike all those that have no place in the
    graph, so of these only the first is tried, and a judge's choice.
    """
    chosen, judged = {s.synset for s in item.chosen}, item.judgement and item.judgement.sense
    others = [sense for sense in item.senses if sense.synset not in chosen]
    first = next((sense for sense in others if sense.linked == ()), None)
    return [s for s in others if s.linked != () or s is first or s.key == judged]
