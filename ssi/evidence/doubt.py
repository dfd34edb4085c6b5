"""The chance that the right sense is among the annotators' at all."""

import math
from typing import NamedTuple

from ssi.context import by_frequency
from ssi.item import Item
from ssi.logit import Terms, Weights, probabilities


class Doubt(NamedTuple):
    harmony: float
    lean: float
    """Annotators who lean on frequency tend to be wrong together."""

    def terms(self, item: Item) -> Terms:
        """Two options: that some annotator is right, and that none is."""
        chosen = set(item.chosen)
        others = [share for s, share in by_frequency(item.senses).items() if s not in chosen]
        terms = {
            "base": 1,
            "answers": math.log(min(len(item.answers), 4)),
            "disputed": item.disputed,
            "harmony": self.harmony,
            "lean": self.lean,
            "other-senses": math.log1p(len(others)),
            "no-other-sense": not others,
            "frequency-of-others": sum(others),
            "none-in-dictionary": len(others) == len(item.senses) > 0,
        }
        return {name: [float(value), 0.0] for name, value in terms.items()}

    def someone_is_right(self, item: Item, weights: Weights) -> float:
        return probabilities(self.terms(item), weights, 2)[0] if item.answers else 1.0
