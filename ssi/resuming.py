"""Decisions stored a passage at a time, so that a run resumes or repeats without its work."""

import hashlib
import json
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any

from ssi.cache import Store, text_key
from ssi.chains import Chain
from ssi.decisions import Candidate, Decision, Status
from ssi.inventory import Inventory
from ssi.item import Item
from ssi.panel import Context
from ssi.senses import Sense

Settle = Callable[[Sequence[Context]], list[Decision]]


def resumable(settle: Settle, inventory: Inventory, folder: Path, run: object) -> Settle:
    """A decision depends on its own document and on `run`, which must name all else."""
    store = Store(folder, "decisions", _source_digest())
    document_digest = cache(_document_digest)

    def through_store(passage: Sequence[Context]) -> list[Decision]:
        key = text_key(repr((run, [(document_digest(c.document[0]), c.place) for c in passage])))
        if stored := store.get([key]).get(key):
            anchors, packed = stored
            inventory.fetch_named(anchors)
            items = (item for context in passage for item in context.items)
            return [_unpacked(*both, inventory) for both in zip(packed, items, strict=True)]
        decisions = settle(passage)
        anchors = {
            a.key for d in decisions for c in (*d.candidates, d.flag) if c for a in c.anchors
        }
        store.put({key: [sorted(anchors), list(map(_packed, decisions))]})
        return decisions

    return through_store


@cache
def _source_digest() -> str:
    """Two commits may share a version number, and decide differently."""
    files = sorted(Path(__file__).parent.rglob("*.py"))
    return hashlib.sha256(b"".join(file.read_bytes() for file in files)).hexdigest()


def _document_digest(first: Context) -> str:
    def said(item: Item) -> object:
        ballots = {
            name: {s.key: w for s, w in ballot.items()} for name, ballot in item.answers.items()
        }
        review = item.review and [item.review.status, _keys(item.reviewed)]
        return [item.id, item.lemma, item.pos, _keys(item.senses), ballots, review]

    content = [
        [
            context.sentence.text,
            [(t.start, t.end, t.lemma, t.tag, t.item) for t in context.sentence.tokens],
            list(map(said, context.items)),
        ]
        for context in first.document
    ]
    return hashlib.sha256(json.dumps(content).encode()).hexdigest()


def _keys(senses: Sequence[Sense]) -> list[str]:
    return [sense.key for sense in senses]


def _packed(decision: Decision) -> list[object]:
    def candidate(c: Candidate) -> list[object]:
        chains = [chain.packed() for chain in c.chains]
        return [c.sense.key, c.annotators, c.score, c.evidence, _keys(c.anchors), chains]

    return [
        *(decision.status, _keys(decision.senses), decision.confidence),
        list(map(candidate, decision.candidates)),
        decision.reason,
        decision.flag and candidate(decision.flag),
    ]


def _unpacked(packed: list[Any], item: Item, inventory: Inventory) -> Decision:
    own: Mapping[str, Sense] = {s.key: s for s in (*item.senses, *item.chosen, *item.reviewed)}

    def candidate(fields: list[Any]) -> Candidate:
        key, annotators, score, evidence, anchors, chains = fields
        found = tuple(map(inventory.sense, anchors)), tuple(map(Chain.unpacked, chains))
        return Candidate(own[key], tuple(annotators), score, evidence, *found)

    status, keys, confidence, candidates, reason, flag = packed
    senses, scored = tuple(own[key] for key in keys), list(map(candidate, candidates))
    return Decision(
        item, Status(status), senses, confidence, scored, reason, flag and candidate(flag)
    )
