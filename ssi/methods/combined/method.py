"""`combined`: votes, weighted chains and the other evidence, joined in a conditional logit.

It is fitted to the whole panel once, and then decides each sentence from that `Fit` alone. The
iteration is the paper's, with a probability for a score.
"""

import hashlib
from collections.abc import Mapping
from dataclasses import replace
from functools import partial

from ssi.algorithm.context import SemanticContext
from ssi.algorithm.iteration import Scores, iterate
from ssi.corpus.decisions import Status
from ssi.corpus.item import Item
from ssi.evidence import EvidenceSet
from ssi.evidence.base import Measure, Question, Terms
from ssi.methods.base import Method, Run, Shown, anchors, verdict
from ssi.methods.combined.confidence import confidence
from ssi.methods.combined.fit import Fit
from ssi.methods.combined.fitting import fitted, safe_default
from ssi.methods.combined.flags import Flags
from ssi.methods.combined.logit import Weights, probabilities
from ssi.methods.combined.reasons import telling_anchors, telling_chains
from ssi.methods.combined.survey import Survey
from ssi.methods.combined.weights import contributions

_TOO_CLOSE = 1.5
"""Odds of the best sense against the next, under which either may well be right."""


class Combined(Method):
    fit: Fit

    def __init__(self, run: Run) -> None:
        super().__init__(run)
        if not any(context.sentence.text for context in run.panel.contexts):
            run = replace(run, without={*run.without, "gloss-similarity"})  # no model is fetched
        start = safe_default(run)
        self.evidence, self._telling = (
            EvidenceSet(run, start.consensus),
            telling_chains(run.grammar),
        )
        survey = Survey(self.evidence, run.disambiguate, run.jobs)
        self.fit = fitted(start, run, partial(survey.cases, run.panel.contexts))
        self.prepared = survey.prepared
        self.flags = Flags(run, self.evidence, self.fit)
        weights: dict[str, object] = {"shipped": _digest(self.fit.shipped)}
        if run.known:
            weights |= {"learnt": dict(self.fit.scales), "learnt_from": len(run.known)}
        model = None if "gloss-similarity" in run.without else run.model().name
        self.signature = {"weights": weights, "model": model}

    def decide(self, contexts: list[SemanticContext]) -> None:
        questions = {w: Question(c, w, senses) for c in contexts for w, senses in c.open.items()}
        surveyed = {c: self.prepared.pop(c.context, None) for c in contexts}
        measure = self.evidence.prepare([q for q in questions.values() if not surveyed[q.context]])
        for context in contexts:
            self._iterate(context, questions, surveyed[context] or measure)
        for context in contexts:
            for item, decision in context.decisions.items():
                if decision.status in (Status.AGREED, Status.SINGLE, Status.ADJUDICATED):
                    decision.confidence = confidence(self.fit, item, decision.confidence or 1)
        if "flags" not in self.run.without:
            self.flags.raise_on(contexts)

    def shown(self, item: Item) -> Shown:
        return self._telling if item.answers else super().shown(item)

    def _iterate(
        self, context: SemanticContext, questions: Mapping[Item, Question], measure: Measure
    ) -> None:
        terms: dict[Item, Terms] = {}

        def scores(word: Item) -> Scores:
            senses = questions[word].senses
            terms[word] = self.fit.tempered(word, measure(questions[word]), word.disputed)
            chances = probabilities(terms[word], self._weights_for(word), len(senses))
            return dict(zip(senses, chances, strict=True))

        for word, scored in iterate(context, scores, self.threshold):
            question = questions[word]
            decision = context.decisions[word] = verdict(word, scored, self.threshold)
            best, *rest = sorted(scored.values(), reverse=True)
            decision.too_close = bool(rest) and best < _TOO_CLOSE * rest[0]
            for candidate in decision.candidates:
                place = question.senses.index(candidate.sense)
                candidate.evidence = contributions(terms[word], self._weights_for(word), place)
                candidate.anchors = (
                    telling_anchors(question, candidate.sense)
                    if word.answers
                    else anchors(question.support.get(candidate.sense, {}))
                )

    def _weights_for(self, word: Item) -> Weights:
        return self.fit.disputes if word.answers else self.fit.all_senses


def _digest(weights: object) -> str:
    return hashlib.sha256(repr(weights).encode()).hexdigest()[:12]
