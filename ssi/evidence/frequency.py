"""How common each sense is.

Annotators who fall back on common senses have counted frequency already, and too much: when they
differ, the rarer sense is more often right. Annotators who err at random have not counted it at
all. The panel's own disputes show which kind it is.
"""

import math
from collections.abc import Sequence
from statistics import fmean

from ssi.context import by_frequency
from ssi.evidence.base import Measure, Question
from ssi.logit import Terms
from ssi.panel import Panel

_USUAL_LEAN = 0.5
_USUAL_COUNTS_FOR = 20
"""About as much as fifteen disputes."""


class Frequency:
    def __init__(self, panel: Panel) -> None:
        self.lean = lean(panel)

    def prepare(self, questions: Sequence[Question]) -> Measure:
        return self.measure

    def measure(self, question: Question) -> Terms:
        shares = by_frequency(question.item.senses)
        rarest = min(shares.values(), default=1)
        logs = [math.log(shares.get(sense, rarest)) for sense in question.senses]
        return {
            "frequency.share": logs,
            "frequency.lean": [self.lean * log for log in logs],
            "frequency.degree": [math.log1p(sense.degree) for sense in question.senses],
        }


def lean(panel: Panel) -> float:
    """1 if the senses in dispute are as common as senses in running text, 0 if as any at random."""
    found, expected = _USUAL_LEAN * _USUAL_COUNTS_FOR, float(_USUAL_COUNTS_FOR)
    for item in panel.items():
        if item.disputed:
            shares = by_frequency(item.senses)
            if chosen := [math.log(shares[sense]) for sense in item.chosen if sense in shares]:
                at_random = fmean(map(math.log, shares.values()))
                found += fmean(chosen) - at_random
                expected += sum(share * math.log(share) for share in shares.values()) - at_random
    return max(0.0, min(1.0, found / expected))
