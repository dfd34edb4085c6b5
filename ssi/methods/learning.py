"""Adapting the weights to the items that a person has settled.

The shipped weights are the prior, so a few items move them little. Each annotator gets a weight of
their own on top of their vote, with a prior of zero.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice

from ssi.context import SemanticContext
from ssi.evidence.base import Evidence, Question
from ssi.evidence.doubt import Doubt
from ssi.evidence.votes import ANNOTATOR
from ssi.evidence.weighing import Witnesses
from ssi.item import Item
from ssi.logit import Example, Weights, fit
from ssi.methods.base import Lessons, Run
from ssi.panel import Panel
from ssi.senses import Sense

_WEIGHT_SPREAD = 0.05
_ANNOTATOR_SPREAD = 0.25
_DOUBT_SPREAD = 0.2
_AT_A_TIME = 200


def learn(
    run: Run, witnesses: Witnesses, shipped: Mapping[str, Weights]
) -> dict[str, dict[str, float]]:
    witnesses.votes.rated = set(run.panel.annotators)
    annotators = [ANNOTATOR + name for name in run.panel.annotators]
    prior = {**shipped["adjudicate"], **dict.fromkeys(annotators, 0.0)}
    spread = dict.fromkeys(prior, _WEIGHT_SPREAD) | dict.fromkeys(annotators, _ANNOTATOR_SPREAD)
    disputes = choices(run.panel, run.lessons, witnesses.full)
    doubts = doubt_examples(run.panel, run.lessons, witnesses.doubt)
    return {
        "adjudicate": fit(disputes, prior, spread),
        "doubt": fit(doubts, shipped["doubt"], dict.fromkeys(shipped["doubt"], _DOUBT_SPREAD)),
    }


def choices(
    panel: Panel, lessons: Lessons, evidence: Evidence, every_sense: bool = False
) -> Iterator[Example]:
    """Each settled dispute as an example; with `every_sense`, each word, among all its senses."""

    def options(item: Item) -> list[Sense]:
        if every_sense:
            return list(dict.fromkeys(item.chosen + item.senses))
        return item.chosen if item.disputed else []

    questions = (
        Question(semantic, item, options(item))
        for context in panel.contexts
        if (items := [item for item in context.items if item.id in lessons and options(item)[1:]])
        for semantic in [SemanticContext(context, not panel.annotators)]
        for item in items
    )
    while batch := list(islice(questions, _AT_A_TIME)):
        measure = evidence.prepare(batch)
        for question in batch:
            right = _marks(question.senses, lessons[question.item.id])
            yield Example(measure(question), right, word=question.item.lemma)


def doubt_examples(panel: Panel, lessons: Lessons, doubt: Doubt) -> Iterator[Example]:
    for item in panel.items():
        if item.answers and item.id in lessons:
            anyone = any(_marks(item.chosen, lessons[item.id]))
            yield Example(doubt.terms(item), [anyone, not anyone])


def _marks(senses: Sequence[Sense], right: Sequence[Sense]) -> list[bool]:
    return [sense.synset in {each.synset for each in right} for sense in senses]
