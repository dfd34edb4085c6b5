"""A result as JSON Lines, which loses nothing."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

from msgspec import UNSET, Struct, UnsetType

from ssi.corpus.records import Record, record
from ssi.corpus.result import Result
from ssi.language.sentences import Sentence
from ssi.methods.combined.fit import Measures
from ssi.targets.signature import SignedRun
from ssi.work.journal import json_line

RESULT_FORMAT = 4


class SentenceRecord(Struct):
    id: str
    document: str
    text: str
    tokens: list[tuple[int, int, str, str]]
    """Those that are no items: where each starts and ends, its lemma and its tag."""


class Line(Record, omit_defaults=False, kw_only=True):
    """One object of the file."""

    item: str
    text: str
    start: int
    end: int
    format: int = RESULT_FORMAT
    sentences: Sequence[SentenceRecord] = ()
    rank: int | UnsetType = UNSET
    order: int | UnsetType = UNSET
    run: SignedRun | UnsetType = UNSET
    measures: Measures | UnsetType = UNSET


def write_jsonl(result: Result, path: Path) -> None:
    with path.open("wb") as file:
        file.writelines(encoded_lines(result))


def encoded_lines(result: Result) -> Iterator[bytes]:
    return (json_line(line) + b"\n" for line in _ranked(result))


def _ranked(result: Result) -> Iterable[Line]:
    """An audit's are in the order of rank, and each says where it stands in the corpus."""
    if not result.is_audit:
        return lines_of(result)
    lines, order = list(lines_of(result)), [place for place, _ in result.in_order()]
    for rank, place in enumerate(order, start=1):
        lines[place].rank, lines[place].order = rank, place
    if order and order[0]:
        first, top = lines[0], lines[order[0]]
        top.run, top.measures, first.run, first.measures = first.run, first.measures, UNSET, UNSET
    return [lines[place] for place in order]


def lines_of(result: Result) -> Iterator[Line]:
    """A sentence's untagged tokens, and the sentences that have no item, ride on the next item."""
    decisions, left = iter(result), len(result)
    waiting: list[SentenceRecord] = []
    once: dict[str, Any] = {"run": result.run, "measures": result.measures or UNSET}
    for place, context in enumerate(result.panel.contexts, start=1):
        waiting.append(_sentence(context.sentence))
        for _ in context.items:
            left -= 1
            if not left:
                waiting += [_sentence(last.sentence) for last in result.panel.contexts[place:]]
            signature = (decision := next(decisions)).signature or result.made_by
            yield record(decision, Line, signature=signature, sentences=waiting, **once)
            waiting, once = [], {}


def _sentence(sentence: Sentence) -> SentenceRecord:
    tokens = [(t.start, t.end, t.lemma, t.tag) for t in sentence.tokens if not t.item]
    return SentenceRecord(sentence.id, sentence.document, sentence.text, tokens)
