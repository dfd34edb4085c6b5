"""How much surer a few more answers would make an item's decision.

As in the consensus, an annotator knows the crowd's sense c with probability θ, and otherwise guesses:

    P(the next answer is s | c) = θ [s = c] + (1 − θ) gₛ

Summing over all the ways in which the next answers may fall gives the chance that the likeliest
sense is then c.
"""

from collections import defaultdict
from typing import NamedTuple

import numpy as np

from ssi.evidence.hand_set import ANSWERS_AHEAD
from ssi.evidence.options import Array

Ways = dict[tuple[int, ...], Array]
"""By the further votes for each sense: the chance of those votes, and of each sense's being c."""


class Lookahead(NamedTuple):
    """Each array has a row for each item, and a column for each of its likeliest senses.

    The first column is the sense that it has now.
    """

    chances: Array
    votes: Array
    guesses: Array
    skill: float

    def gains(self) -> Array:
        """By item: what its next answer adds to that chance, what the one after it adds, and so on.

        One answer may change nothing where two would, and then each is given half of their gain.
        """
        right = np.array(self._right_after())
        gains, ahead = [], np.arange(len(right))[:, None]
        for given in range(1, len(right)):
            rates = [
                ((right[given:] - right[start]) / (ahead[given:] - start)).max(axis=0)
                for start in range(given)
            ]
            gains.append(np.min(rates, axis=0))
        return np.array(gains).T.clip(0)

    def _right_after(self) -> list[Array]:
        """By item: the chance that its decision is c now, after one more answer, and so on."""
        senses = self.chances.shape[1]
        ways: Ways = {(0,) * senses: self.chances}
        right = [self.chances[:, 0]]
        for _ in range(ANSWERS_AHEAD):
            following: Ways = defaultdict(lambda: 0 * self.chances)
            for further, joint in ways.items():
                following[further] += joint  # what is left of it is for an answer of another sense
                for sense, unit in enumerate(np.eye(senses, dtype=int)):
                    found = joint * (
                        self.skill * unit + (1 - self.skill) * self.guesses[:, [sense]]
                    )
                    following[tuple(unit + further)] += found
                    following[further] -= found
            right.append(self._right(ways := following))
        return right

    def _right(self, ways: Ways) -> Array:
        """SSI decides only for a sense that someone has chosen."""
        best = [(joint * (self.votes + further > 0)).max(axis=1) for further, joint in ways.items()]
        return np.asarray(np.sum(best, axis=0))
