"""A decision as plain data. Results, tables, the graph and the cache are all made from this."""

from collections.abc import Iterable, Sequence
from itertools import starmap, zip_longest
from typing import Any

from ssi.chains.chain import Chain
from ssi.corpus.decisions import Decision, Status
from ssi.corpus.item import Item
from ssi.corpus.reviews import Review, standing_notes
from ssi.lexicon.inventory import Inventory
from ssi.lexicon.senses import Sense
from ssi.support.errors import InputError
from ssi.targets.judgements import is_model
from ssi.targets.suggestions import Candidate, Suggestion

Record = dict[str, Any]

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


def record(decision: Decision) -> Record:
    """One object of a JSON Lines result."""
    item = decision.item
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
        **answered(item),
        **carried(item),
        "review": item.review and _signed(item.review),
        "notes": [_signed(note) for note in standing_notes(item.history)],
        "history": [event.as_json() for event in item.history],
        **outcome(decision),
        "fingerprint": decision.fingerprint or None,
    }


def answered(item: Item) -> Record:
    """All that an item's annotators gave."""
    answers = {
        name: {sense.key: share for sense, share in ballot.items()}
        for name, ballot in item.given.items()
    }
    said = {"answers": answers, "confidences": item.confidences, "rationales": item.rationales}
    models = [name for name in answers if is_model(name)]
    rare = {"readings": item.readings, "model_labelled": models}
    return said | {name: value for name, value in rare.items() if value}


def carried(item: Item) -> Record:
    """What an item takes from run to run, beside its answers and its history."""
    fields = {"judge": item.judgement and item.judgement.as_json(), "batch": item.batch or None}
    rare = {"taught": [sense.key for sense in item.taught], "split": item.split}
    return fields | {name: value for name, value in rare.items() if value}


def _signed(event: Review) -> Record:
    return {"who": event.who, "when": event.when, "note": event.note}


def outcome(decision: Decision, exact: bool = False) -> Record:
    """The fields of a record that a method gives. Unless `exact`, figures are rounded."""

    def figure(number: float | None) -> float | None:
        return number if exact or number is None else float(f"{number:.6g}")

    def candidate(c: Candidate) -> Record:
        return {
            "sense": c.sense.key,
            "name": c.sense.name,
            "gloss": c.sense.gloss,
            "examples": list(c.sense.examples),
            "annotators": list(c.annotators),
            "score": figure(c.score),
            "evidence": {kind: v if exact else round(v, 3) for kind, v in c.evidence.items()},
            "anchors": [anchor.key for anchor in c.anchors],
            "chains": [chain.as_json() for chain in c.chains],
            "precedents": [
                {"item": i.id, "text": i.sentence.text, "start": i.token.start, "end": i.token.end}
                for i in c.precedents
            ],
            # A project's own label may be that of several words.
        } | ({"words": [anchor.lemma for anchor in c.anchors]} if exact else {})

    return {
        "sense": decision.sense.key if decision.sense else None,
        "senses": [sense.key for sense in decision.senses],
        "status": decision.status.value,
        "confidence": figure(decision.confidence),
        "reason": decision.reason or None,
        "too_close": decision.too_close,
        "decided_by": decision.decided_by or None,
        "flag": decision.flag and candidate(decision.flag),
        "contender": decision.contender and candidate(decision.contender),
        "candidates": [candidate(c) for c in decision.candidates],
    }


def bare_outcome(decision: Decision) -> Record:
    """The outcome in full digits, less what the lexicon and the corpus can give again."""
    fields = outcome(decision, exact=True)
    for candidate in filter(None, [*fields["candidates"], fields["flag"], fields["contender"]]):
        for name in "name", "gloss", "examples", "precedents":
            del candidate[name]
    return fields


def restored(
    outcomes: Sequence[Record], items: Iterable[Item], inventory: Inventory
) -> list[Suggestion]:
    """The decisions that `outcome` was given."""
    candidates = (
        c for each in outcomes for c in (*each["candidates"], each["flag"], each["contender"]) if c
    )
    inventory.fetch_named(key for c in candidates for key in c["anchors"])
    return [_restored(*both, inventory) for both in zip(outcomes, items, strict=True)]


def _restored(fields: Record, item: Item, inventory: Inventory) -> Suggestion:
    own = {sense.key: sense for sense in (*item.senses, *item.chosen, *item.reviewed)}

    def sense(key: str, lemma: str = "") -> Sense:
        """A decision that is held may name a sense that the inventory has lost since."""
        try:
            return inventory.sense(key, lemma)
        except InputError:
            return Sense(key, key, lemma, "")

    def chosen(key: str) -> Sense:
        return own.get(key) or sense(key, item.lemma)

    def candidate(c: Record) -> Candidate:
        return Candidate(
            chosen(c["sense"]),
            tuple(c["annotators"]),
            c["score"],
            dict(c["evidence"]),
            tuple(starmap(sense, zip_longest(c["anchors"], c.get("words", ()), fillvalue=""))),
            tuple(map(Chain.from_json, c["chains"])),
        )

    return Suggestion(
        tuple(map(chosen, fields["senses"])),
        fields["confidence"],
        [candidate(c) for c in fields["candidates"]],
        fields["reason"] or "",
        fields["flag"] and candidate(fields["flag"]),
        fields["contender"] and candidate(fields["contender"]),
        fields["too_close"],
        fields["status"] == Status.AUDITED,
    )


def reasons(fields: Record) -> list[str]:
    """The chains of a record's chosen sense in words, or else what decided.

    In an audit, they are the better sense's.
    """
    better = fields["status"] == Status.AUDITED and (fields["flag"] or fields["contender"])
    chosen = (
        [better] if better else [c for c in fields["candidates"] if c["sense"] == fields["sense"]]
    )
    found = [chain["text"] for candidate in chosen for chain in candidate["chains"]]
    found = found or ([in_words(kind)] if (kind := fields.get("decided_by")) else [])
    if (said := fields.get("judge")) and any(c["sense"] == said["sense"] for c in chosen):
        found.append(f"{said['model']} (model-labelled): {said['reason'] or 'chose it'}")
    return found


def in_words(decided_by: str) -> str:
    return _DECIDED_BY.get(decided_by, f"the evidence of {decided_by} favours it")
