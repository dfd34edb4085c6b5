"""The evidence on every sense of the tuning panels' items, measured once for any weights."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from ssi.algorithm.context import SemanticContext
from ssi.corpus.panel import Panel
from ssi.engine.signing import signature_of, sources_for
from ssi.evidence import EvidenceSet, kind_of
from ssi.evidence.base import Question
from ssi.evidence.cases import Cases, Found
from ssi.evidence.chains import WeightedChains
from ssi.evidence.gloss import GlossSimilarity
from ssi.lexicon.senses import NO_SENSE
from ssi.methods.base import Run
from ssi.methods.combined.fitting import safe_default
from ssi.methods.combined.survey import sample
from tuning_panels import Engine, Lesson

_SENTENCES_AT_A_TIME = 20

Text = dict[str, tuple[list[str], Found]]
"""By item: its synsets, and what the chains and the definitions say of each.

These read only the text and the lexicon, so panels on one text share them.
"""


class Measured:
    """A lesson with its safe default, and its items with every sense read."""

    def __init__(self, lesson: Lesson, run: Run, text: Text) -> None:
        self.lesson, self.start = lesson, safe_default(run)
        items = {
            item: context
            for context in run.contexts
            for item in context.items
            if item.answers or (item.senses and not lesson.panel.annotators)
        }
        evidence = EvidenceSet(run.sources, self.start.likeness)
        self.cases = cases = evidence.measured(Cases(items, self.start.consensus))
        questions = [
            Question(SemanticContext(context), item, item.every_sense)
            for item, context in items.items()
            if item.id in text
        ]
        cases.add((cases.rows(q.item, q.senses), _of(q, text)) for q in questions)
        if self.start.likeness in evidence.readers:
            evidence.readers = [self.start.likeness]
            evidence.read(cases, questions)
        cases.terms = {n: v for n, v in cases.terms.items() if kind_of(n) not in lesson.without}

        self.sample = cases.marking(sample(run.contexts, self.start.consensus))
        gold = {item: lesson.gold[item.id] for item in items if item.id in lesson.gold}
        self.has_gold = cases.of_items(item in gold for item in items) > 0
        right, none = cases.marking(gold), cases.marking(dict.fromkeys(gold, (NO_SENSE,)))
        self.right = np.where(cases.any(right), right, none)
        tags = lesson.tags or {}
        self.tags = {item: tags[item.id] for item in items if item.id in tags}


def measured(engine: Engine, lessons: Sequence[Lesson]) -> list[Measured]:
    by_context = {id(lesson.context): lesson for lesson in lessons}
    text = cache(lambda key: _text(_run(engine, by_context[key].context), by_context[key].everyone))
    return [Measured(each, _run(engine, each.panel), text(id(each.context))) for each in lessons]


def _run(engine: Engine, panel: Panel) -> Run:
    """What `combined` would be given."""
    settings = engine.settings.using(all_senses=not panel.annotators)
    sources = sources_for(panel, settings, engine.resources)
    return Run(panel.contexts, signature_of(panel, settings, sources), sources)


def _text(run: Run, everyone: Panel) -> Text:
    readers = GlossSimilarity(run.sources), WeightedChains(run.sources)
    text: Text = {}
    for start in range(0, len(run.contexts), _SENTENCES_AT_A_TIME):
        questions = [
            Question(semantic, item, senses)
            for context in run.contexts[start : start + _SENTENCES_AT_A_TIME]
            for semantic in [SemanticContext(context, run.sources.disambiguate)]
            for item in context.items
            if (senses := everyone.by_id[item.id].every_sense)[1:]
        ]
        measures = [reader.prepare(questions) for reader in readers]
        for question in questions:
            found = {n: values for measure in measures for n, values in measure(question).items()}
            text[question.item.id] = [sense.synset for sense in question.senses], found
    return text


def _of(question: Question, text: Text) -> Found:
    synsets, found = text[question.item.id]
    places = [synsets.index(sense.synset) for sense in question.senses]
    return {name: [values[k] for k in places] for name, values in found.items()}
