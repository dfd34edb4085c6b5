"""The evidence on every sense of the tuning panels' items, measured once for any weights."""

from collections.abc import Iterator, Sequence
from functools import cache

from ssi.algorithm.context import SemanticContext
from ssi.corpus.item import Item
from ssi.corpus.panel import Panel
from ssi.engine.signing import signature_of, sources_for
from ssi.evidence import EvidenceSet, kind_of
from ssi.evidence.base import Question, Terms
from ssi.evidence.chains import WeightedChains
from ssi.evidence.consensus import Consensus
from ssi.evidence.gloss import GlossSimilarity
from ssi.lexicon.senses import Sense
from ssi.methods.base import Run
from ssi.methods.combined.fit import Fit
from ssi.methods.combined.fitting import safe_default
from ssi.methods.combined.survey import Case, sample
from tuning_panels import Engine, Lesson

SLOW = (WeightedChains, GlossSimilarity)
"""The kinds that read only the text and the lexicon, so that panels on one text share them."""
_SENTENCES_AT_A_TIME = 20

Text = dict[str, tuple[list[str], Terms]]
"""By item: its synsets, and what the slow kinds say of each."""


class Measured:
    """A lesson with its safe default, and the cases that each table is fitted on."""

    def __init__(self, lesson: Lesson, run: Run, text: Text) -> None:
        self.lesson, self.start = lesson, safe_default(run)
        drawn = sample(lesson.panel.contexts, self.start.consensus)
        every = {"all-senses", "audit"} & {*lesson.tables}
        items = [i for i in lesson.panel.items() if every or i.disputed or i in drawn]
        cases = {case.item: case for case in self._cases(run, self.start, text, {*items})}
        self.sample = [_among(cases[item], own) for item, own in drawn.items() if item in cases]
        self.words = [case for item, case in cases.items() if item.id in lesson.gold]
        self.disputes = [_among(c, c.item.chosen) for c in self.words if c.item.disputed]

    def _cases(self, run: Run, fit: Fit, text: Text, items: set[Item]) -> Iterator[Case]:
        evidence = EvidenceSet(run.sources, fit.consensus)
        evidence.kinds = [kind for kind in evidence.kinds if not isinstance(kind, SLOW)]
        questions = [
            Question(semantic, item, item.every_sense)
            for context in run.contexts
            if not items.isdisjoint(context.items)
            for semantic in [SemanticContext(context)]
            for item in context.items
            if item in items and item.id in text and item.every_sense[1:]
            if item.answers or not self.lesson.panel.annotators
        ]
        measure = evidence.prepare(questions)
        for question in questions:
            synsets, found = text[question.item.id]
            terms = _at(found, [synsets.index(sense.synset) for sense in question.senses])
            terms |= {
                n: v for n, v in measure(question).items() if kind_of(n) not in self.lesson.without
            }
            yield Case(question.item, question.senses, terms)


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
    evidence, options = (
        EvidenceSet(run.sources, Consensus([], {}, {})),
        {i.id: i for i in everyone.items()},
    )
    evidence.kinds = [kind for kind in evidence.kinds if isinstance(kind, SLOW)]
    text: Text = {}
    for start in range(0, len(run.contexts), _SENTENCES_AT_A_TIME):
        questions = [
            Question(semantic, item, senses)
            for context in run.contexts[start : start + _SENTENCES_AT_A_TIME]
            for semantic in [SemanticContext(context, run.sources.disambiguate)]
            for item in context.items
            if (senses := options[item.id].every_sense)[1:]
        ]
        measure = evidence.prepare(questions)
        text |= {q.item.id: ([sense.synset for sense in q.senses], measure(q)) for q in questions}
    return text


def _among(case: Case, senses: list[Sense]) -> Case:
    return Case(case.item, senses, _at(case.terms, list(map(case.senses.index, senses))))


def _at(terms: Terms, places: list[int]) -> dict[str, Sequence[float]]:
    return {name: [values[k] for k in places] for name, values in terms.items()}
