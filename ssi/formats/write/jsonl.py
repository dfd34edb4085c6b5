"""A result as JSON Lines, which loses nothing."""

import json
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from ssi.corpus.records import Record, record
from ssi.corpus.result import Result
from ssi.language.sentences import Sentence

RESULT_FORMAT = 3


def write_jsonl(result: Result, path: Path) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        file.writelines(result_lines(result))


def result_lines(result: Result) -> Iterator[str]:
    """An audit's are in the order of rank, and each says where it stands in the corpus."""
    records: Iterable[Record] = _records(result)
    if result.is_audit:
        listed = list(records)
        ranked = enumerate(result.in_order(), start=1)
        records = ({"rank": rank} | listed[k] | {"order": k} for rank, (k, _) in ranked)
    once = {"run": result.run_as_json()}
    if result.measures:
        once["measures"] = result.measures.as_json()
    for place, fields in enumerate(records):
        yield json.dumps(fields if place else fields | once, ensure_ascii=False) + "\n"


def _records(result: Result) -> Iterator[Record]:
    """A sentence's untagged tokens, and the sentences that have no item, ride on the next item."""
    decisions = iter(result)
    waiting: list[dict[str, Any]] = []
    left = len(result)
    for place, context in enumerate(result.panel.contexts, start=1):
        waiting.append(_sentence(context.sentence))
        for _ in context.items:
            left -= 1
            if not left:
                waiting += [_sentence(last.sentence) for last in result.panel.contexts[place:]]
            decision = next(decisions)
            signature = (decision.signature or result.made_by).as_json()
            line = record(decision) | {"signature": signature, "format": RESULT_FORMAT}
            yield line | {"sentences": waiting}
            waiting = []


def _sentence(sentence: Sentence) -> dict[str, Any]:
    tokens = [[t.start, t.end, t.lemma, t.tag] for t in sentence.tokens if not t.item]
    return {
        "id": sentence.id,
        "document": sentence.document,
        "text": sentence.text,
        "tokens": tokens,
    }
