"""`combined`: votes, weighted chains and the other evidence, joined in a conditional logit.

It is fitted to the whole panel once, and then decides each sentence from that `Fit` alone. The
iteration is the paper's, with a probability for a score.
"""

from collections.abc import Mapping, Sequence
from functools import partial

from ssi.algorithm.context import SemanticContext
from ssi.algorithm.iteration import Scores, iterate
from ssi.evidence import EvidenceSet
from ssi.evidence.base import Measure, Question, Terms
from ssi.methods.base import Method, Run, Shown, anchors, verdict
from ssi.methods.combined.confidence import confidence
from ssi.methods.combined.fit import Fit
from ssi.methods.combined.fitting import fitted, lessons_in, safe_default
from ssi.methods.combined.flags import Flags
from ssi.methods.combined.logit import Weights, probabilities
from ssi.methods.combined.reasons import telling_anchors, telling_chains
from ssi.methods.combined.survey import Survey
from ssi.methods.combined.weights import contributions, shipped_weights
from ssi.support import wording
from ssi.targets.contexts import Context, targets_in
from ssi.targets.target import Target

_TOO_CLOSE = 1.5
"""Odds of the best sense against the next, under which either may well be right."""


class Combined(Method):
    fit: Fit
    is_fitted = True

    def __init__(self, run: Run) -> None:
        super().__init__(run)
        start, sources = safe_default(run), run.sources
        self.evidence = EvidenceSet(sources, start.consensus)
        self._telling = telling_chains(self.grammar)
        survey = Survey(self.evidence, sources.disambiguate, run.jobs)
        self.fit = fitted(start, run, partial(survey.cases, run.contexts))
        self.prepared = survey.prepared
        self.flags = Flags(sources, self.evidence, self.fit)

    @staticmethod
    def weights_for(contexts: Sequence[Context]) -> dict[str, object]:
        digest = wording.digest(shipped_weights())
        lessons = len(lessons_in(targets_in(contexts)))
        return {"shipped": digest, "learnt_from": lessons} if lessons else {"shipped": digest}

    def decide(self, contexts: list[SemanticContext]) -> None:
        questions = {w: Question(c, w, senses) for c in contexts for w, senses in c.open.items()}
        surveyed = {c: self.prepared.pop(c.context, None) for c in contexts}
        measure = self.evidence.prepare([q for q in questions.values() if not surveyed[q.context]])
        for context in contexts:
            self._iterate(context, questions, surveyed[context] or measure)
        for context in contexts:
            for item, suggestion in context.suggestions.items():
                if suggestion.senses and not item.known:
                    suggestion.confidence = confidence(self.fit, item, suggestion.confidence or 1)
        if "flags" not in self.run.sources.without:
            self.flags.raise_on(contexts)

    def shown(self, item: Target) -> Shown:
        return self._telling if item.answers else super().shown(item)

    def _iterate(
        self, context: SemanticContext, questions: Mapping[Target, Question], measure: Measure
    ) -> None:
        terms: dict[Target, Terms] = {}

        def scores(word: Target) -> Scores:
            senses = questions[word].senses
            terms[word] = self.fit.tempered(word, measure(questions[word]), word.disputed)
            chances = probabilities(terms[word], self._weights_for(word), len(senses))
            return dict(zip(senses, chances, strict=True))

        for word, scored in iterate(context, scores, self.threshold):
            question = questions[word]
            suggestion = context.suggestions[word] = verdict(word, scored, self.threshold)
            best, *rest = sorted(scored.values(), reverse=True)
            suggestion.too_close = bool(rest) and best < _TOO_CLOSE * rest[0]
            for candidate in suggestion.candidates:
                place = question.senses.index(candidate.sense)
                candidate.evidence = contributions(terms[word], self._weights_for(word), place)
                candidate.anchors = (
                    telling_anchors(question, candidate.sense)
                    if word.answers
                    else anchors(question.support.get(candidate.sense, {}))
                )

    def _weights_for(self, word: Target) -> Weights:
        return self.fit.disputes if word.answers else self.fit.all_senses
