"""An audit: how likely each tag of a finished corpus is to be wrong. It changes none of them.

All the evidence, with any other annotators' answers, weighs the word's senses as it would with no
tag. The tag is then one more vote, of an annotator who is as careful as Senseval's.
"""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import replace

import numpy as np

from ssi.algorithm.context import SemanticContext
from ssi.evidence.base import Question
from ssi.evidence.cases import Cases, Terms
from ssi.evidence.options import Array
from ssi.lexicon.senses import Sense
from ssi.methods.base import Run
from ssi.methods.combined.logit import weighted
from ssi.methods.combined.method import Combined
from ssi.methods.combined.reasons import Reasons
from ssi.targets.contexts import in_documents, targets_in
from ssi.targets.suggestions import Candidate, Suggestion
from ssi.targets.target import Target


class Audit(Combined):
    def __init__(self, run: Run) -> None:
        self.audited = run.signature.audited
        others = in_documents(
            (c.sentence, [without(item, self.audited) for item in c.items]) for c in run.contexts
        )
        sources = replace(run.sources, without={*run.sources.without, "flags"})
        super().__init__(replace(run, contexts=others, sources=sources))
        self.prepared.clear()
        self._counts = count_tags(
            {i: i.answers.get(self.audited, ()) for i in targets_in(run.contexts)}
        )

    def decide(self, contexts: list[SemanticContext]) -> None:
        words = {word: context for context in contexts for word in context.suggestions}
        audited = (word for word in words if self.audited in word.answers and not word.known)
        tags = {word: list(word.answers[self.audited]) for word in audited}
        for word, own in tags.items():  # each tag is context for the others
            words[word].shares[word] = dict.fromkeys(own, 1 / len(own))
            words[word].open.pop(word, None)
        self._weigh({w: c for w, c in words.items() if w not in tags and (w in c.open or w.shared)})
        if not tags:
            return
        questions = {
            word: Question(
                words[word], without(word, self.audited), [*dict.fromkeys(word.senses + own)]
            )
            for word, own in tags.items()
        }
        tagged = {question.item: tags[word] for word, question in questions.items()}
        items = {question.item: question.context.context for question in questions.values()}
        cases = self.evidence.measured(Cases(items, self.fit.consensus, tagged))
        ambiguous = [question for question in questions.values() if question.senses[1:]]
        self.evidence.read(cases, ambiguous)
        blind = self.fit.log_odds(cases)
        terms = with_tags(cases, blind, tagged, self._counts)
        chances = cases.chances(weighted(terms, self.fit.shipped, len(blind)))
        found = {}
        for word, question in questions.items():
            rows = cases.rows(question.item, question.senses)
            figures = zip(blind[rows].tolist(), chances[rows].tolist(), strict=True)
            finding = _finding(word, tags[word], dict(zip(question.senses, figures, strict=True)))
            found[question] = words[word].suggestions[word] = finding
        Reasons(self.fit, cases).give(found)


def count_tags(tags: Mapping[Target, Iterable[Sense]]) -> Counter[Sense]:
    return Counter(tag for own in tags.values() for tag in own)


def with_tags(
    cases: Cases, blind: Array, tags: Mapping[Target, Iterable[Sense]], counts: Counter[Sense]
) -> Terms:
    """`blind` has the log-odds without the tags, and `counts` says how often the corpus has each."""
    is_tag = cases.marking(tags).astype(float)
    elsewhere = (cases.of_senses(lambda _, sense: counts[sense]) - is_tag).clip(0)
    return {
        "audit.evidence": blind,
        "audit.tag": is_tag,
        # A slip may fall on any of the other senses, so it seldom falls on this one.
        "audit.tag-by-senses": is_tag * np.log((cases.sizes - 1).clip(1))[cases.choice],
        "audit.precedents": np.log1p(elsewhere),
    }


def _finding(
    word: Target, tags: list[Sense], figures: dict[Sense, tuple[float, float]]
) -> Suggestion:
    """`figures` has each sense's log-odds without the tag, and its probability with it."""
    candidates = [Candidate(tag, word.backers(tag), figures[tag][1]) for tag in tags]
    confidence = sum(figures[tag][1] for tag in tags)
    suggestion = Suggestion(tuple(tags), confidence, candidates, is_audit=True)
    if better := max((s for s in figures if s not in tags), key=figures.__getitem__, default=None):
        rival = Candidate(better, word.backers(better), figures[better][1])
        if figures[better][0] > max(figures[tag][0] for tag in tags):
            suggestion.flag = rival
        else:
            suggestion.contender = rival
    return suggestion


def without(item: Target, annotator: str) -> Target:
    return item.with_answers({n: ballot for n, ballot in item.answers.items() if n != annotator})
