"""`combined`: votes, weighted chains and the other evidence, joined in a conditional logit.

The iteration is the paper's, with a probability for a score. Confidence is that probability,
times the chance that any annotator is right.
"""

import hashlib

from ssi.context import SemanticContext
from ssi.decisions import Status
from ssi.evidence.base import Measure, Question
from ssi.evidence.weighing import Witnesses, contributions, shipped_weights
from ssi.item import Item
from ssi.iteration import Scores, iterate
from ssi.logit import Terms, Weights, probabilities
from ssi.methods.base import Method, Run, anchors, verdict
from ssi.methods.flags import raise_flags
from ssi.methods.learning import learn


class Combined(Method):
    def __init__(self, run: Run) -> None:
        super().__init__(run)
        self.witnesses = Witnesses(run)
        self.weights = shipped_weights()
        weights: dict[str, object] = {"shipped": _digest(self.weights)}
        if run.lessons:
            learnt = learn(run, self.witnesses, self.weights)
            self.weights |= learnt
            weights |= {"learnt": learnt, "learnt_from": len(run.lessons)}
        model, self.measured = self.witnesses.model, self.witnesses.doubt
        self.signature = {"weights": weights, "model": model and model.name}

    def decide(self, contexts: list[SemanticContext]) -> None:
        questions = {w: Question(c, w, senses) for c in contexts for w, senses in c.open.items()}
        measure = self.witnesses.full.prepare(list(questions.values()))
        for context in contexts:
            self._iterate(context, questions, measure)
        for context in contexts:
            for item, decision in context.decisions.items():
                if decision.status in (Status.AGREED, Status.SINGLE, Status.ADJUDICATED):
                    anyone = self.witnesses.doubt.someone_is_right(item, self.weights["doubt"])
                    decision.confidence = anyone * (decision.confidence or 1)
        if "flags" not in self.run.settings.without:
            raise_flags(contexts, self.witnesses, self.weights["flag"])

    def _iterate(
        self, context: SemanticContext, questions: dict[Item, Question], measure: Measure
    ) -> None:
        terms: dict[Item, Terms] = {}

        def scores(word: Item) -> Scores:
            senses, terms[word] = questions[word].senses, measure(questions[word])
            chances = probabilities(terms[word], self._weights_for(word), len(senses))
            return dict(zip(senses, chances, strict=True))

        for word, scored in iterate(context, scores, self.threshold):
            question = questions[word]
            context.decisions[word] = verdict(word, scored, self.threshold)
            for candidate in context.decisions[word].candidates:
                place = question.senses.index(candidate.sense)
                candidate.evidence = contributions(terms[word], self._weights_for(word), place)
                candidate.anchors = anchors(question.support.get(candidate.sense, {}))

    def _weights_for(self, word: Item) -> Weights:
        return self.weights["adjudicate" if word.answers else "disambiguate"]


def _digest(weights: object) -> str:
    return hashlib.sha256(repr(weights).encode()).hexdigest()[:12]
