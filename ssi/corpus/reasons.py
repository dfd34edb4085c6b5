"""Why a decision is what it is, in words."""

import math

from ssi.corpus.decisions import Decision
from ssi.evidence.hand_set import TOO_CLOSE

_DECIDED_BY = {
    "votes": "it has more votes, or better-rated annotators",
    "dictionary": "its rival is not one of this word's senses",
    "frequency": "in disputes like this, a sense as common or as rare as this tends to be right",
    "discourse": "the word has this sense elsewhere in the document",
    "precedents": "the word's other uses in the corpus favour it",
    "gloss-similarity": "its definition is more like the sentence",
    "chains": "many weak links to the sentence favour it",
    "untagged-words": "many weak links to the sentence favour it",
    "nearby-sentences": "many weak links to the sentences around it favour it",
    "judge": "the language model chose it",
}


def reasons(decision: Decision) -> list[str]:
    """The chains of the chosen sense in words, or else what decided.

    In an audit, they are the better sense's.
    """
    found = chains_in_words(decision) or list(filter(None, [what_decided(decision)]))
    best, said = decision.argued_for, decision.item.judgement
    if said and best and best.sense.key == said.sense:
        found.append(f"{said.model} (model-labelled): {said.reason or 'chose it'}")
    return found


def chains_in_words(decision: Decision) -> list[str]:
    return [chain.in_words() for chain in best.chains] if (best := decision.argued_for) else []


def what_decided(decision: Decision) -> str:
    """It is empty unless evidence has been weighed between several senses."""
    best, kind = decision.argued_for, decision.decided_by
    if not (best and best.evidence and decision.shown[1:]):
        return ""
    if decision.lead(best, kind) > (math.log(TOO_CLOSE) if decision.too_close else 0):
        return _DECIDED_BY.get(kind, f"the evidence of {kind} favours it")
    if decision.too_close:
        return "nothing tells the senses apart"
    return "no one kind of evidence favours it over all the others"
