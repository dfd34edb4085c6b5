"""Whether the lexicon has a sense at all, and has it for this word."""

from ssi.evidence.base import Evidence
from ssi.evidence.cases import Cases, Terms


class Dictionary(Evidence):
    name = "dictionary"

    def measure(self, cases: Cases) -> Terms:
        is_refusal = cases.of_senses(lambda _, sense: sense.is_refusal)
        is_known = cases.of_senses(lambda _, sense: sense.known)
        is_own = cases.of_senses(lambda item, sense: sense in item.senses.shares)
        return {
            "dictionary.unknown-key": (1 - is_known) * (1 - is_refusal),
            "dictionary.other-word": is_known * (1 - is_own),
            "dictionary.none-fits": is_refusal * ~cases.is_chosen,
        }
