"""An audit: how likely each tag of a finished corpus is to be wrong. It changes none of them.

All the evidence, with any other annotators' answers, chooses among the word's senses without seeing
the tag. How little of its belief goes to the tag is the doubt, and a second logit turns that into
a probability.
"""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace

from ssi.algorithm.context import SemanticContext
from ssi.evidence.ballots import listed_shares
from ssi.evidence.base import Question, Terms
from ssi.evidence.judge import backing
from ssi.lexicon.senses import Sense
from ssi.methods.base import Run
from ssi.methods.combined.logit import probabilities
from ssi.methods.combined.method import Combined
from ssi.methods.combined.reasons import telling_anchors
from ssi.methods.combined.weights import UNFITTED, contributions
from ssi.targets.contexts import in_documents, targets_in
from ssi.targets.suggestions import Candidate, Suggestion
from ssi.targets.target import Target

_NO_SUCH_SENSE = 0.02
"""The confidence in a tag that is none of its word's senses."""


class Audit(Combined):
    def __init__(self, run: Run) -> None:
        self.audited = run.signature.audited
        others = in_documents(
            (c.sentence, [without(item, self.audited) for item in c.items]) for c in run.contexts
        )
        sources = replace(run.sources, without={*run.sources.without, "flags"})
        super().__init__(replace(run, contexts=others, sources=sources))
        self.prepared.clear()
        self.uses = Counter((item.lemma, item.pos) for item in targets_in(run.contexts))

    def decide(self, contexts: list[SemanticContext]) -> None:
        tagged = [
            (context, item, list(item.answers[self.audited]))
            for context in contexts
            for item in context.suggestions
            if self.audited in item.answers and not item.known
        ]
        for context, item, tags in tagged:  # each tag is context for the others
            context.shares[item] = dict.fromkeys(tags, 1 / len(tags))
            context.open.pop(item, None)
        super().decide(contexts)
        questions = {
            item: Question(context, without(item, self.audited), _options(item, tags))
            for context, item, tags in tagged
        }
        measure = self.evidence.prepare([q for q in questions.values() if q.senses[1:]])
        for context, item, tags in tagged:
            question = questions[item]
            terms = measure(question) if question.senses[1:] else {}
            terms = self.fit.tempered(question.item, terms, dispute=False)
            context.suggestions[item] = self._finding(item, tags, question, terms)

    def _finding(
        self, item: Target, tags: list[Sense], question: Question, terms: Terms
    ) -> Suggestion:
        weights, senses = self.fit.all_senses, question.senses
        beliefs = dict(zip(senses, probabilities(terms, weights, len(senses)), strict=True))
        better = max((s for s in senses if s not in tags), key=beliefs.__getitem__, default=None)
        places = [senses.index(sense) for sense in [*tags, *filter(None, [better])]]
        # A reason sets the better sense against the tag, not against all the rest.
        between = {name: [values[k] for k in places] for name, values in terms.items()}
        question.support = {senses[k]: question.support.get(senses[k], {}) for k in places}
        shown = [
            Candidate(
                senses[k],
                item.backers(senses[k]),
                beliefs[senses[k]],
                contributions(between, weights, place),
                telling_anchors(question, senses[k]),
            )
            for place, k in enumerate(places)
        ]
        doubts = doubt_terms(question.item, tags, beliefs, self.uses[item.lemma, item.pos])
        audit = {**self.fit.shipped["audit"], **UNFITTED}
        confidence = probabilities(doubts, audit, 2)[0] if better else 1.0
        if item.senses and not any(tag.known or tag.is_refusal for tag in tags):
            confidence = _NO_SUCH_SENSE
        suggestion = Suggestion(tuple(tags), confidence, shown[: len(tags)], is_audit=True)
        if better and (beliefs[better] > max(map(beliefs.__getitem__, tags)) or confidence < 0.5):
            suggestion.flag = shown[-1]
        elif better:
            suggestion.contender = shown[-1]
        return suggestion


def doubt_terms(
    item: Target, tags: Sequence[Sense], beliefs: Mapping[Sense, float], uses: int
) -> Terms:
    """Two options: that the tag is right, and that it is wrong. The item has the others' answers."""
    doubt = 1 - sum(beliefs[tag] for tag in tags)
    terms = {
        "base": 1,
        "doubt": doubt,
        "doubt-with-answers": doubt * bool(item.answers),
        # Annotators fall back on common senses, so a rare tag was more often meant.
        "frequency": math.log(max(listed_shares(item, tags))),
        "uses": math.log(min(uses, 20)),
        "judge.backing": backing(item, tags),
    }
    return {name: [float(value), 0.0] for name, value in terms.items()}


def without(item: Target, annotator: str) -> Target:
    return item.with_answers({n: ballot for n, ballot in item.answers.items() if n != annotator})


def _options(item: Target, tags: list[Sense]) -> list[Sense]:
    return list(dict.fromkeys([*item.senses, *tags]))
