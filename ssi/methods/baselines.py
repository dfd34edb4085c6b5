"""The baselines (Navigli 2008, section 5.2). They alone break ties, by a seeded draw."""

import random

from ssi.algorithm.context import SemanticContext
from ssi.algorithm.iteration import Scores
from ssi.methods.base import Method, verdict
from ssi.targets.target import Target


class Baseline(Method):
    def scores(self, word: Target, context: SemanticContext) -> Scores:
        raise NotImplementedError

    def decide(self, contexts: list[SemanticContext]) -> None:
        for context in contexts:
            for word in context.open:
                scores = self.scores(word, context)
                suggestion = context.suggestions[word] = verdict(word, scores, self.threshold)
                best, total = max(scores.values()), sum(scores.values())
                if self.threshold and best <= self.threshold:
                    continue
                tied = [c for c in suggestion.candidates if scores[c.sense] == best]
                drawn = random.Random(f"{self.run.signature.settings.seed} {word.id}").choice(tied)
                suggestion.candidates.sort(key=lambda candidate: candidate is not drawn)
                suggestion.senses = (drawn.sense,)
                suggestion.confidence = float(best / total) if total else 1 / len(scores)
                suggestion.reason = ""


class Chance(Baseline):
    def scores(self, word: Target, context: SemanticContext) -> Scores:
        return dict.fromkeys(context.open[word], 1)


class FirstSense(Baseline):
    """The candidate that WordNet lists first, which is the commonest in SemCor."""

    def scores(self, word: Target, context: SemanticContext) -> Scores:
        return {sense: 1 / sense.number if sense.known else 0 for sense in context.open[word]}


class Majority(Baseline):
    def scores(self, word: Target, context: SemanticContext) -> Scores:
        votes = word.votes
        return {sense: votes.get(sense, 0) for sense in context.open[word]}


class Degree(Baseline):
    """The best-connected candidate, whatever the context."""

    def scores(self, word: Target, context: SemanticContext) -> Scores:
        return {sense: sense.degree for sense in context.open[word]}
