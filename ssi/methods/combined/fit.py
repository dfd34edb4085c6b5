"""A `Fit`: all that `combined` takes from a whole panel, and the probabilities that it then gives."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from functools import cached_property

import msgspec
import numpy as np

from ssi.evidence.ballots import word_of
from ssi.evidence.cases import Cases, Terms
from ssi.evidence.consensus import Consensus, log_odds
from ssi.evidence.frequency import FREQUENCY
from ssi.evidence.hand_set import DEFINITION_USES, EXPERT
from ssi.evidence.likeness import Likeness
from ssi.evidence.options import Array
from ssi.evidence.precedents import COMMONNESS
from ssi.evidence.votes import CHOSEN, IN_DISPUTE, backing
from ssi.methods.combined.logit import Weights, weighted
from ssi.methods.combined.weights import GLANCED, RATINGS, TEXT, UNANSWERED, UNFITTED, group_of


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
    """What known answers add to the log-odds that one of a dispute's annotators is right."""
    doubt: float = 0
    """How far off all the confidences may still be, as a standard deviation in log-odds."""


@dataclass(frozen=True, kw_only=True)
class Fit(Measures):
    """It holds no items. What a result does not store is made again from the items that it stores."""

    consensus: Consensus = field(compare=False, repr=False)
    likeness: Likeness = field(compare=False, repr=False)
    shipped: Weights = field(compare=False, repr=False)

    @cached_property
    def weights(self) -> Weights:
        """Those that are shipped, as this panel has moved them."""
        weights = {t: w * self.scales.get(group_of(t), 1) for t, w in self.shipped.items()}
        for term, move in (FREQUENCY, self.frequency), (IN_DISPUTE, self.shift):
            weights[term] = weights.get(term, 0) + move
        return weights | UNFITTED

    def chances(self, cases: Cases) -> Array:
        """By row: the probability that this is the item's sense."""
        return cases.chances(self.log_odds(cases))

    def log_odds(self, cases: Cases) -> Array:
        return weighted(self.tempered(cases), self.weights, len(cases.choice))

    def from_the_text(self, cases: Cases) -> Array:
        """The part of the log-odds that comes from reading the text, by SSI or by a judge."""
        terms = {n: v for n, v in self.tempered(cases).items() if group_of(n) in (*TEXT, "judge")}
        return weighted(terms, self.weights, len(cases.choice))

    def terms(self, cases: Cases) -> Terms:
        """Those of the cases, and what the annotators' own weights come to."""
        if CHOSEN not in cases.terms:
            return dict(cases.terms)
        own = backing(cases, {name: rating.weight for name, rating in self.ratings.items()})
        return cases.terms | {RATINGS: np.where(cases.is_answered, own, np.nan)}

    def tempered(self, cases: Cases) -> Terms:
        """The terms, with the text's made to count for less or more.

        Those are measured from the average candidate, so a sense that is not read is level with it.
        """
        terms, factors = self.terms(cases), self._for_the_text(cases)
        is_candidate = cases.is_chosen | ~cases.is_answered
        for name, values in terms.items():
            if (group := group_of(name)) in TEXT:
                is_measured = ~np.isnan(values)
                ahead = np.nan_to_num(values - cases.mean(values, is_measured & is_candidate))
                terms[name] = np.where(cases.any(is_measured), factors[group] * ahead, np.nan)
        return terms

    def _for_the_text(self, cases: Cases) -> dict[str, Array]:
        # The text seldom overturns a wide lead, or settles what experts still dispute.
        expertise = max(1, log_odds(self.consensus.skill) - EXPERT)
        factor = np.where(cases.is_disputed, 2 / (1 + cases.lead.clip(1)) / expertise, 1)
        factor *= np.where(cases.is_read | cases.is_chosen, 1, self.shipped.get(GLANCED, 1))
        factor = np.where(cases.is_answered, factor, self.shipped.get(UNANSWERED, 1))
        factors = dict.fromkeys(TEXT, factor)
        if COMMONNESS in cases.terms:
            uses = cases.of_items(len(self.consensus.uses.get(word_of(i), ())) for i in cases.items)
            factors["gloss-similarity"] = factor * DEFINITION_USES / (DEFINITION_USES + uses)
        return factors

    @property
    def measures(self) -> Measures:
        stored = {each.name: getattr(self, each.name) for each in fields(Measures)}
        return msgspec.convert(msgspec.to_builtins(stored), Measures)  # as it would be read back
