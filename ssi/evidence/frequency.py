"""How common each sense is. Whether that counts for it or against it depends on the panel."""

import numpy as np

from ssi.evidence.base import Evidence
from ssi.evidence.cases import Cases, Terms

FREQUENCY = "frequency.share"


class Frequency(Evidence):
    name = "frequency"

    def measure(self, cases: Cases) -> Terms:
        logs = cases.of_ballots(np.log(cases.ballots.listed))
        # A sense that the lexicon can have no count of stands level with the average candidate.
        is_counted = cases.of_senses(lambda _, s: not (s.linked == () or s.is_refusal)) > 0
        is_candidate = cases.is_chosen | ~cases.is_answered
        level = np.where(is_counted, logs, cases.mean(logs, is_counted & is_candidate))
        # Annotators have allowed for how common their own senses are, so this is for the others.
        prior = np.where(is_counted, logs, cases.of_ballots(cases.commonness))
        return {FREQUENCY: level, "frequency.unchosen": prior * ~cases.is_chosen}
