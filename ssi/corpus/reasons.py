"""Why a decision is what it is, in words."""

from ssi.corpus.decisions import Decision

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
    better = decision.is_audit and (decision.flag or decision.contender)
    chosen = [better] if better else [c for c in decision.candidates if c.sense == decision.sense]
    found = [chain.in_words() for candidate in chosen for chain in candidate.chains]
    if not found and decision.decided_by:
        found.append(in_words(decision.decided_by))
    if (said := decision.item.judgement) and any(c.sense.key == said.sense for c in chosen):
        found.append(f"{said.model} (model-labelled): {said.reason or 'chose it'}")
    return found


def in_words(decided_by: str) -> str:
    return _DECIDED_BY.get(decided_by, f"the evidence of {decided_by} favours it")
