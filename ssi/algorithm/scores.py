"""The degree of connectivity of a sense, given its interconnections with the semantic context."""

from collections.abc import Sequence
from fractions import Fraction

from ssi.chains.chain import SIXTIETHS, Connection

PAPER_THRESHOLD = Fraction(1, 5)


def score_sum(connections: Sequence[Connection]) -> Fraction:
    """Σ 1/length(i), over every interconnection i with the context (Navigli 2006, section 3.1)."""
    return Fraction(sum(connection.closeness for connection in connections), SIXTIETHS)


def score_paper(connections: Sequence[Connection]) -> Fraction:
    """Score_SSI: that sum, over the number of interconnections (Navigli 2008, section 3).

    As a mean, it falls when a sense gains long chains: more support can lower it.
    """
    interconnections = sum(connection.chains for connection in connections)
    return score_sum(connections) / interconnections if interconnections else Fraction(0)
