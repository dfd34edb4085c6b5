"""Flags: senses that nobody chose, but whose evidence outweighs even the votes against them.

A flag changes no decision. Quick evidence first finds each word's best challenger, and only a
challenger that comes close is given the full hearing.
"""

import math

from ssi.context import SemanticContext
from ssi.decisions import Candidate
from ssi.evidence.base import Question
from ssi.evidence.weighing import Witnesses, contributions
from ssi.item import Item
from ssi.logit import Weights, probabilities, utilities
from ssi.methods.base import anchors
from ssi.senses import Sense

_CLOSE = math.log(1 / 2)
"""Quick odds against the best of the chosen senses."""
_STRONG = 0.5
"""The probability of the challenger, among itself and the chosen senses."""


def raise_flags(contexts: list[SemanticContext], witnesses: Witnesses, weights: Weights) -> None:
    screened = [
        Question(context, item, item.chosen + outsiders)
        for context in contexts
        for item in context.decisions
        if item.answers and not item.review and (outsiders := _outsiders(item))
    ]
    measure = witnesses.quick.prepare(screened)
    heard = []
    for question in screened:
        chosen = question.item.chosen
        scores = utilities(measure(question), weights, len(question.senses))
        best = max(scores[len(chosen) :])
        if best - max(scores[: len(chosen)]) > _CLOSE:
            challenger = question.senses[scores.index(best, len(chosen))]
            heard.append(Question(question.context, question.item, [*chosen, challenger]))
    measure = witnesses.full.prepare(heard)
    for question in heard:
        terms, challenger = measure(question), question.senses[-1]
        if (chance := probabilities(terms, weights, len(question.senses))[-1]) > _STRONG:
            evidence = contributions(terms, weights, -1)
            support = anchors(question.support.get(challenger, {}))
            flag = Candidate(challenger, (), chance, evidence, support)
            question.context.decisions[question.item].flag = flag


def _outsiders(item: Item) -> list[Sense]:
    chosen = item.chosen
    return [sense for sense in item.senses if sense not in chosen]
