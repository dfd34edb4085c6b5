"""A conditional logit: P(s) ∝ exp(Σ weight × term(s)), over the options of one choice."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from ssi.evidence.cases import Terms
from ssi.evidence.options import Array, Mask, Options

Weights = Mapping[str, float]

_MOST_STEPS = 40


class Examples(NamedTuple):
    options: Options
    terms: Terms
    right: Array
    """By row: 1 for a right option and 0 for the rest, or how likely each makes what was observed."""
    importance: Array | None = None
    """By row, the same for all of a choice's."""

    def among(self, rows: Mask) -> "Examples":
        terms = {name: values[rows] for name, values in self.terms.items()}
        importance = None if self.importance is None else self.importance[rows]
        return Examples(self.options.among(rows), terms, self.right[rows], importance)


class Prior(NamedTuple):
    spreads: Weights
    """How far each weight may be from the usual, as a standard deviation. The others stay."""
    odds: float = 1
    """How likely this prior is, beside the others that are tried."""


class Posterior(NamedTuple):
    weights: dict[str, float]
    variances: dict[str, float]


def weighted(terms: Terms, weights: Weights, rows: int) -> Array:
    """By row, in log-odds. A term that was not measured adds nothing."""
    parts = [weight * terms[name] for name, weight in weights.items() if name in terms]
    total: Array = np.nansum([np.zeros(rows), *parts], axis=0)
    return total.round(9)  # so that equal evidence ties exactly


def estimate(examples: Examples, usual: Weights, priors: Sequence[Prior]) -> Posterior:
    """The likeliest weights under each prior, averaged by how well each foretold the examples."""
    names = list(dict.fromkeys(name for prior in priors for name in prior.spreads))
    spreads = np.array([[prior.spreads.get(name, 0) for name in names] for prior in priors])
    moves, variances, evidence = spreads * 0.0, spreads**2.0, np.zeros(len(priors))
    is_telling = examples.options.most(examples.right) > -examples.options.most(-examples.right)
    if names and is_telling.any():
        design = _Design(examples.among(is_telling), usual, names)
        moves, variances, evidence = map(np.array, zip(*map(design.fit, spreads), strict=True))
    belief = np.exp(evidence - evidence.max()) * [prior.odds for prior in priors]
    belief /= belief.sum()
    move = belief @ moves
    variance = belief @ (variances + (moves - move) ** 2)
    fitted = {
        name: round(usual.get(name, 0) + float(move[k]), 3) + 0.0 for k, name in enumerate(names)
    }
    return Posterior({**usual, **fitted}, dict(zip(names, variance.tolist(), strict=True)))


class _Design:
    """Examples as a matrix of the terms whose weights may move."""

    def __init__(self, examples: Examples, usual: Weights, names: list[str]) -> None:
        self.options, terms, self.right, importance = examples
        nothing = np.zeros(len(self.right))
        self.values = np.nan_to_num(np.array([terms.get(name, nothing) for name in names]).T)
        self.usual = weighted(terms, usual, len(self.right))
        self.importance = nothing + 1 if importance is None else importance

    def fit(self, spread: Array) -> tuple[Array, Array, float]:
        """Newton's method, in units of the spread: how far each weight moves, its variance, the fit."""
        values, move = self.values * spread, np.zeros(len(spread))
        for _ in range(_MOST_STEPS):
            chances = self.options.chances(self.usual + values @ move) + 1e-300
            expected, scatter = self._moments(values, chances)
            found, left = self._moments(values, self.options.shares(chances * self.right))
            # Where the right option is uncertain, the likelihood need not be concave.
            curvature, axes = np.linalg.eigh(scatter - left)
            curvature = 1 + np.maximum(curvature, 0)
            covariance = axes / curvature @ axes.T
            step = covariance @ (found - expected - move)
            longest = np.abs(step * spread).max()
            move += step / max(1, longest)
            if longest < 1e-4:
                break
        on_right = self.options.sums(chances * self.right)
        likelihood = self.importance[self.options.starts] @ np.log(on_right)
        evidence = likelihood - (move @ move + np.log(curvature).sum()) / 2
        return move * spread, covariance.diagonal() * spread**2, evidence

    def _moments(self, values: Array, chances: Array) -> tuple[Array, Array]:
        """The terms' means and covariances, summed over the examples."""
        weighed, importance = values * chances[:, None], self.importance[self.options.starts]
        means = np.add.reduceat(weighed, self.options.starts)
        squares = (weighed.T * self.importance) @ values
        return importance @ means, squares - (means.T * importance) @ means
