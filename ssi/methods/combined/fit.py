"""A `Fit`: all that `combined` takes from a whole panel. Deciding reads nothing else of it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields
from functools import cached_property

import msgspec

from ssi.evidence.ballots import word_of
from ssi.evidence.base import Terms
from ssi.evidence.consensus import Consensus, log_odds
from ssi.evidence.votes import ANNOTATOR
from ssi.lexicon.senses import Sense
from ssi.methods.combined.logit import Weights, probabilities
from ssi.methods.combined.weights import TEXT, UNFITTED, Tables, group_of, shipped_weights
from ssi.targets.target import Target

FREQUENCY = "frequency.share"
_DEFINITION_USES = 20
"""A definition counts for half once its word has so many uses in the corpus."""


@dataclass(frozen=True)
class Rating:
    """How good one annotator is."""

    items: int = 0
    disputes: int = 0
    accuracy: float = 0
    """The estimated share of their answers that are right, between `low` and `high`."""
    low: float = 0
    high: float = 1
    careless: str = ""
    """Why they look careless, if they do."""
    weight: float = 0
    """What the text, known answers and `--trust` add to their vote, in log-odds."""

    def __str__(self) -> str:
        doubt = "as given" if self.low == self.high else f"{100 * self.low:.0f}–{self.high:.0%}"
        return f"{self.accuracy:.0%} ({doubt})"


@dataclass(frozen=True)
class Measures:
    """The part of a fit that a result stores.

    Each field's default is the safe one, which a panel leaves as far as its evidence is strong.
    """

    items: int = 0
    ratings: Mapping[str, Rating] = field(default_factory=dict)
    scales: Mapping[str, float] = field(default_factory=dict)
    """How far each group of evidence holds in this corpus, where 1 is as shipped."""
    frequency: float = 0
    """Added to the weight of frequency. It is negative where annotators fall back on it wrongly."""
    shift: float = 0
    """What known answers add to the log-odds of a dispute's confidence."""
    doubt: float = 0
    """The standard deviation of that shift: how far off the confidence may still be."""


@dataclass(frozen=True)
class Fit(Measures):
    seen: Sequence[Target] = field(default=(), compare=False, repr=False)
    """The items that it was fitted on. A result stores those, and they give the consensus again.

    If there are none, they are those of the panel that the fit is used for.
    """
    consensus: Consensus = field(
        default_factory=lambda: Consensus([], {}, {}), compare=False, repr=False
    )
    shipped: Tables = field(default_factory=shipped_weights, compare=False, repr=False)

    @cached_property
    def disputes(self) -> Weights:
        """The weights for choosing among the annotators' senses."""
        return self._adapted("dispute")

    @cached_property
    def all_senses(self) -> Weights:
        """The weights for choosing among all of a word's senses."""
        return self._adapted("all-senses")

    def chances(self, item: Target, senses: Sequence[Sense], terms: Terms) -> list[float]:
        """The chance of each candidate of a dispute, if one of them is right."""
        return probabilities(self.tempered(item, terms, dispute=True), self.disputes, len(senses))

    def tempered(self, item: Target, terms: Terms, dispute: bool) -> Terms:
        """The terms, with the text's made smaller where better evidence is at hand."""
        factors = dict.fromkeys(TEXT, 1.0)
        if dispute:
            *_, second, first = sorted(item.votes.values())
            # The text seldom overturns a wide lead, or settles what experts still dispute.
            expertise = max(1, log_odds(self.consensus.skill) - 1)
            factors = dict.fromkeys(TEXT, min(1, 2 / (1 + first - second)) / expertise)
        if "precedents.commonness" in terms:
            uses = len(self.consensus.uses.get(word_of(item), ()))
            factors["gloss-similarity"] *= _DEFINITION_USES / (_DEFINITION_USES + uses)
        return {
            name: values if (k := factors.get(group_of(name), 1)) == 1 else [k * v for v in values]
            for name, values in terms.items()
        }

    def _adapted(self, table: str) -> Weights:
        weights = {t: w * self.scales.get(group_of(t), 1) for t, w in self.shipped[table].items()}
        weights[FREQUENCY] = weights.get(FREQUENCY, 0) + self.frequency
        own = {ANNOTATOR + name: rating.weight for name, rating in self.ratings.items()}
        return weights | own | UNFITTED

    @property
    def measures(self) -> Measures:
        stored = {each.name: getattr(self, each.name) for each in fields(Measures)}
        return msgspec.convert(msgspec.to_builtins(stored), Measures)  # as it would be read back
