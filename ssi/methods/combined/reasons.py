"""What each kind of evidence gave a candidate, and which of its chains are worth showing."""

from collections.abc import Mapping
from dataclasses import replace
from math import fsum

import numpy as np

from ssi.chains.chain import WEIGHT_UNIT
from ssi.chains.grammar import Grammar
from ssi.chains.relations import WIDE
from ssi.evidence import EVIDENCE, kind_of
from ssi.evidence.base import Question
from ssi.evidence.cases import Cases, Terms
from ssi.evidence.hand_set import GOVERNED, SPECIFIC, TELLING_SUPPORT, TIMES_THE_RIVALS
from ssi.evidence.options import Mask
from ssi.lexicon.senses import Sense
from ssi.methods.base import CHAINS_SHOWN, Shown, anchors
from ssi.methods.combined.fit import Fit
from ssi.methods.combined.logit import weighted
from ssi.targets.suggestions import Suggestion


class Reasons:
    def __init__(self, fit: Fit, cases: Cases) -> None:
        self.fit, self.cases = fit, cases

    def give(self, suggestions: Mapping[Question, Suggestion]) -> None:
        """Give each sense that is shown its evidence and its anchors."""
        cases = self.cases
        shown = {q: suggestion.shown for q, suggestion in suggestions.items()}
        rows = [r for q, own in shown.items() for r in cases.rows(q.item, (c.sense for c in own))]
        is_shown = np.zeros(len(cases.choice), bool)
        is_shown[rows] = True
        given = self._by_kind(is_shown)
        amounts = zip(*(values[rows].tolist() for values in given.values()), strict=True)
        for question, candidates in shown.items():
            is_argued = bool(question.item.answers) or suggestions[question].is_audit
            support = {c.sense: question.support.get(c.sense, {}) for c in candidates}
            for candidate in candidates:
                own = zip(given, next(amounts, ()), strict=True)
                candidate.evidence = {kind: amount for kind, amount in own if amount == amount}
                if not support[candidate.sense]:
                    continue
                if is_argued:
                    candidate.anchors = _telling_anchors(question, candidate.sense, support)
                else:
                    candidate.anchors = anchors(support[candidate.sense])

    def _by_kind(self, is_shown: Mask) -> Terms:
        """In log-odds against the average sense that is shown. It is NaN where a kind says nothing."""
        cases, terms, found = self.cases, self.fit.tempered(self.cases), {}
        for kind in EVIDENCE:
            if own := {name: values for name, values in terms.items() if kind_of(name) == kind}:
                amounts = weighted(own, self.fit.weights, len(is_shown))
                speaks = amounts != 0 if kind == "dictionary" else ~np.isnan([*own.values()]).all(0)
                amounts = (amounts - cases.mean(amounts, is_shown)).round(9) + 0.0
                found[kind] = np.where(cases.any(speaks & is_shown), amounts, np.nan)
        return found


def _telling_anchors(
    question: Question, sense: Sense, support: Mapping[Sense, Mapping[Sense, float]]
) -> tuple[Sense, ...]:
    """The senses around it that support a sense, and not its rivals too."""
    bearing = {
        candidate: {a: each for a, each in own.items() if _can_bear(question, candidate, a)}
        for candidate, own in support.items()
    }
    own, rivals = bearing.pop(sense), bearing.values()
    if any(fsum(rival.values()) > fsum(own.values()) for rival in rivals):
        return ()
    telling = {
        anchor: amount
        for anchor, amount in own.items()
        if amount >= TELLING_SUPPORT
        and anchor.lemma != sense.lemma
        and all(TIMES_THE_RIVALS * rival.get(anchor, 0) < amount for rival in rivals)
    }
    return anchors(telling, 2 * CHAINS_SHOWN)  # some have no chain that is worth showing


def _can_bear(question: Question, sense: Sense, anchor: Sense) -> bool:
    """Nouns share a topic at any distance. A verb says something only of the words that it governs."""
    apart = question.apart.get(anchor)
    if "v" in (sense.pos, anchor.pos) and sense.pos != anchor.pos:
        return apart is not None and apart <= GOVERNED
    return apart is not None or sense.pos == anchor.pos == "n"


def telling_chains(grammar: Grammar) -> Shown:
    """Anything is two collocations away from anything: game, earth, start."""
    words = (word for word in grammar.words if sum(step in WIDE for step in word) < 2)
    return Shown(replace(grammar, words=frozenset(words)), int(SPECIFIC * WEIGHT_UNIT))
