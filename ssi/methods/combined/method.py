"""`combined`: votes, weighted chains and the other evidence, joined in a conditional logit.

It is fitted to the whole panel once, and then gives each item one probability for each of its
senses, from that `Fit` alone. The iteration is the paper's, with those probabilities for scores.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from ssi.algorithm.context import SemanticContext
from ssi.algorithm.iteration import Scores, iterate
from ssi.evidence import CHAINS, EvidenceSet, read
from ssi.evidence.base import Measure, Question
from ssi.evidence.cases import Cases
from ssi.evidence.hand_set import CONTENDER, DIRECT_LEAD, TELLING_LEAD, TOO_CLOSE, WORTH_READING
from ssi.evidence.options import Array
from ssi.lexicon.senses import Sense
from ssi.methods.base import Method, Run, Shown, verdict
from ssi.methods.combined.fit import Fit
from ssi.methods.combined.fitting import fitted, lessons_in, safe_default
from ssi.methods.combined.reasons import Reasons, telling_chains
from ssi.methods.combined.survey import Survey
from ssi.methods.combined.weights import shipped_weights
from ssi.support import wording
from ssi.targets.contexts import Context, targets_in
from ssi.targets.suggestions import Candidate, Suggestion
from ssi.targets.target import Target

Words = Mapping[Target, SemanticContext]


class Combined(Method):
    fit: Fit
    is_fitted = True

    def __init__(self, run: Run) -> None:
        super().__init__(run)
        start, sources = safe_default(run), run.sources
        self.evidence = EvidenceSet(sources, start.likeness)
        slow = {*sources.without, "nearby-sentences", "gloss-similarity"}
        near = replace(sources, grammar=sources.grammar.up_to(2), without=slow)
        self._quick = EvidenceSet(near, start.likeness)
        self._telling = telling_chains(self.grammar)
        survey = Survey(self.evidence, sources.disambiguate, run.jobs)
        self.fit = fitted(start, run, partial(survey.cases, run.contexts, start.consensus))
        self.prepared = survey.prepared

    @staticmethod
    def weights_for(contexts: Sequence[Context]) -> dict[str, object]:
        digest = wording.digest(shipped_weights())
        lessons = len(lessons_in(targets_in(contexts)))
        return {"shipped": digest, "learnt_from": lessons} if lessons else {"shipped": digest}

    def shown(self, item: Target) -> Shown:
        return self._telling if item.answers else super().shown(item)

    def has_reasons(
        self, item: Target, suggestion: Suggestion, candidate: Candidate, direct: bool = False
    ) -> bool:
        is_argued = candidate is suggestion.argued_for or candidate is suggestion.flag
        least = DIRECT_LEAD if direct else TELLING_LEAD
        return not item.answers or (is_argued and suggestion.lead(candidate, *CHAINS) > least)

    def decide(self, contexts: list[SemanticContext]) -> None:
        self._weigh({w: c for c in contexts for w in c.suggestions if w in c.open or w.shared})

    def _weigh(self, words: Words) -> None:
        """Give each word its probabilities, and settle those that are open."""
        if not (words := {word: context for word, context in words.items() if not word.known}):
            return
        cases = Cases(
            {word: context.context for word, context in words.items()}, self.fit.consensus
        )
        rivals = self._rivals(self.evidence.measured(cases), words)
        questions = {
            word: Question(
                context, word, context.open.get(word, word.chosen) + rivals.get(word, [])
            )
            for word, context in words.items()
            if word in context.open or word in rivals
        }
        measures = self._prepared(list(questions.values()), rivals)

        def scores(contexts: list[SemanticContext]) -> Mapping[Target, Scores]:
            """Each open word's candidates share out its probability among them."""
            candidates = {word: senses for c in contexts for word, senses in c.open.items()}
            read(cases, map(measures.__getitem__, candidates))
            return cases.among_candidates(candidates, self.fit.log_odds(cases))

        threshold, contexts = float(self.threshold), list(dict.fromkeys(words.values()))
        for context, word, scored in iterate(contexts, scores, threshold):
            suggestion = context.suggestions[word] = verdict(word, scored, threshold)
            best, *rest = sorted(scored.values(), reverse=True)
            suggestion.too_close = bool(rest) and best < TOO_CLOSE * rest[0]
        read(cases, (measures[word] for word in rivals if word.shared))

        chances, text = self.fit.chances(cases), self.fit.from_the_text(cases)
        figures = list(zip(chances.tolist(), _leads(cases, chances, text).tolist(), strict=True))
        # A contender needs more than that few other senses are left: the text must prefer it.
        is_preferred = text > cases.most(np.where(cases.is_chosen, text, -np.inf))
        backed, argued = cases.senses_at(cases.is_answered & cases.is_read & is_preferred), {}
        for word, context in words.items():
            suggestion = context.suggestions[word]
            _give_chances(suggestion, word, rivals.get(word, []), cases, figures)
            if suggestion.contender and suggestion.contender.sense not in backed.get(word, ()):
                suggestion.contender = None
            if not word.shared or suggestion.flag:
                argued[questions[word]] = suggestion
        if not self.run.senses_only:
            Reasons(self.fit, cases).give(argued)

    def _rivals(self, cases: Cases, words: Words) -> dict[Target, list[Sense]]:
        """The senses that nobody chose, but that a quick look at the text gives a fair chance."""
        if "flags" in self.run.sources.without:
            return {}
        screened = [
            Question(context, word, senses)
            for word, context in words.items()
            if word.answers and len(senses := word.every_sense) > len(word.chosen)
        ]
        self._quick.read(cases, screened, in_full=False)
        least = np.where(cases.is_disputed, WORTH_READING[True], WORTH_READING[False])
        likely = cases.is_answered & ~cases.is_chosen & (self.fit.chances(cases) > least)
        return cases.senses_at(likely)

    def _prepared(
        self, questions: list[Question], rivals: Mapping[Target, object]
    ) -> dict[Target, tuple[Question, Measure]]:
        """What the survey has fetched serves again, for the words that have no rivals."""
        contexts = {question.context.context for question in questions}
        surveyed = {context: self.prepared.pop(context, None) for context in contexts}
        known = {q: surveyed[q.context.context] for q in questions if q.item not in rivals}
        measure = self.evidence.prepare([q for q in questions if not known.get(q)])
        return {q.item: (q, known.get(q) or measure) for q in questions}


def _leads(cases: Cases, chances: Array, text: Array) -> Array:
    """By row: how far the text has put a chosen sense ahead of all that nobody chose."""
    others = chances * ~cases.is_chosen
    with_text, without = (cases.sums(each) + 1e-300 for each in (others, others * np.exp(-text)))
    leads: Array = (text - np.log(with_text / without)[cases.choice]) * cases.is_chosen
    return leads.round(2) + 0.0


def _give_chances(
    suggestion: Suggestion,
    word: Target,
    rivals: list[Sense],
    cases: Cases,
    figures: list[tuple[float, float]],
) -> None:
    """Its scores, its confidence, and any flag or contender are all read from one distribution."""
    senses = [candidate.sense for candidate in suggestion.candidates]
    rows = cases.rows(word, [*senses, *rivals])
    own = [figures[row][0] for row in rows]
    for candidate, row in zip(suggestion.candidates, rows, strict=False):
        candidate.score, candidate.from_text = figures[row]
    if suggestion.senses:
        suggestion.confidence = sum(figures[row][0] for row in cases.rows(word, suggestion.senses))
    if rivals:
        chance = max(own[len(senses) :])
        rival = Candidate(rivals[own[len(senses) :].index(chance)], (), chance)
        if chance > sum(own[: len(senses)]):
            suggestion.flag = rival
        elif chance > CONTENDER and word.disputed:
            suggestion.contender = rival
