"""A decision as plain data: one object of a JSON Lines result."""

from typing import Any

from ssi.decisions import Candidate, Decision


def record(decision: Decision) -> dict[str, Any]:
    item, review = decision.item, decision.item.review
    return {
        "item": item.id,
        "document": item.sentence.document,
        "sentence": item.sentence.id,
        "text": item.sentence.text,
        "start": item.token.start,
        "end": item.token.end,
        "word": item.word,
        "lemma": item.lemma,
        "pos": item.pos,
        "sense": decision.sense.key if decision.sense else None,
        "senses": [sense.key for sense in decision.senses],
        "status": decision.status.value,
        "confidence": _rounded(decision.confidence),
        "reason": decision.reason or None,
        "flag": decision.flag and _candidate(decision.flag),
        "review": review and {"who": review.who, "when": review.when, "note": review.note},
        "answers": {
            name: {sense.key: share for sense, share in ballot.items()}
            for name, ballot in item.answers.items()
        },
        "candidates": [_candidate(candidate) for candidate in decision.candidates],
    }


def _candidate(candidate: Candidate) -> dict[str, Any]:
    return {
        "sense": candidate.sense.key,
        "name": candidate.sense.name,
        "gloss": candidate.sense.gloss,
        "annotators": list(candidate.annotators),
        "score": _rounded(candidate.score),
        "evidence": {kind: round(value, 3) for kind, value in candidate.evidence.items()},
        "chains": [chain.as_json() for chain in candidate.chains],
    }


def _rounded(number: float | None) -> float | None:
    return None if number is None else float(f"{number:.6g}")
