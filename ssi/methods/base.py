"""What every method is given, and how its scores become a suggestion."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from heapq import nlargest
from typing import NamedTuple

from ssi.algorithm.context import SemanticContext
from ssi.algorithm.iteration import Scores, winner
from ssi.chains.chain import Connection, Pair
from ssi.chains.grammar import Grammar
from ssi.evidence.base import Sources
from ssi.lexicon.senses import Sense
from ssi.methods.combined.fit import Fit, Measures
from ssi.targets.contexts import Context
from ssi.targets.signature import Signature
from ssi.targets.suggestions import Candidate, Suggestion, unscored
from ssi.targets.target import Target

CHAINS_SHOWN = 3


@dataclass(frozen=True)
class Run:
    """All that a method is given. It sees the settings only as signed, so none can go unrecorded."""

    contexts: Sequence[Context]
    signature: Signature
    sources: Sources
    jobs: int = 1
    senses_only: bool = False
    """Whether nobody will see the evidence."""
    earlier: Measures | None = None
    """An earlier run's fit. With `hold`, it stands whatever this run's panel shows."""
    hold: bool = False
    seen: Sequence[Target] = ()
    """The items that it was fitted on, unless they are this panel's."""


class Shown(NamedTuple):
    grammar: Grammar
    least_weight: int = 0


class Method:
    default_threshold = Fraction(0)
    is_fitted = False
    """Whether it takes anything from the whole panel, beyond a sentence's own document."""

    def __init__(self, run: Run) -> None:
        self.run, self.graph, self.grammar = run, run.sources.graph, run.sources.grammar
        # By its digits: the float nearest to 0.2 is not one fifth.
        self.threshold = Fraction(str(run.signature.settings.threshold))
        self.fit: Fit | None = None

    @staticmethod
    def weights_for(contexts: Sequence[Context]) -> dict[str, object] | None:
        """What a signature says of its weights, if it has any."""
        return None

    def settle(self, contexts: Sequence[Context]) -> dict[Target, Suggestion]:
        """A suggestion for each target. No sentence's depend on which others come with it."""
        semantic = [SemanticContext(c, self.run.sources.disambiguate) for c in contexts]
        only = {w: senses for c in semantic for w, senses in c.open.items() if len(senses) == 1}
        self.decide(semantic)
        for context in semantic:  # a word with one sense needs no evidence
            for word in context.suggestions.keys() & only.keys():
                suggestion = context.suggestions[word]
                suggestion.senses = tuple(only[word])
                suggestion.confidence, suggestion.reason = 1.0, ""
                suggestion.candidates = suggestion.candidates or unscored(word, only[word])
        return {word: each for context in semantic for word, each in context.suggestions.items()}

    def decide(self, contexts: list[SemanticContext]) -> None:
        """Replace the suggestions of the open words."""
        raise NotImplementedError

    def shown(self, item: Target) -> Shown:
        """The chains that may be given as reasons for a word's senses."""
        return Shown(self.grammar)

    def has_reasons(
        self, item: Target, suggestion: Suggestion, candidate: Candidate, direct: bool = False
    ) -> bool:
        """Whether a candidate's chains, or its direct ones, are evidence enough to be its reasons."""
        return True

    def record(
        self,
        context: SemanticContext,
        word: Target,
        scores: Scores,
        found: Mapping[Pair, Connection],
    ) -> None:
        """Decide a word by its scores, and note which senses around it its chains lead to."""
        suggestion = context.suggestions[word] = verdict(word, scores, self.threshold)
        for candidate in suggestion.candidates:
            links = context.links(word, candidate.sense, found)
            candidate.anchors = anchors({other: link.weight for other, link in links.items()})


def verdict(item: Target, scores: Scores, threshold: Fraction | float) -> Suggestion:
    """The winner, with its share of the scores as confidence; or the reason that there is none."""
    candidates = unscored(item, sorted(scores, key=lambda sense: -scores[sense]))
    for candidate in candidates:
        candidate.score = float(scores[candidate.sense])
    best = max(scores.values())
    if sense := winner(scores, threshold):
        share = float(best / sum(scores.values()))
        return Suggestion((sense,), share, candidates)
    reason = "no evidence" if not best else "a tie" if best > threshold else "under the threshold"
    return Suggestion((), None, candidates, reason)


def anchors(support: Mapping[Sense, float], most: int = CHAINS_SHOWN) -> tuple[Sense, ...]:
    return tuple(nlargest(most, support, key=lambda sense: (support[sense], sense.key)))
