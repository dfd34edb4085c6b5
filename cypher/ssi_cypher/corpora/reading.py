"""Corpora stored in the graph, read back. docs/graph.md gives their shape."""

import json
import math
from collections.abc import Mapping
from itertools import starmap
from typing import Any, NamedTuple

import msgspec

from ssi import Corpus, GraphError, InputError
from ssi.corpus.documents import Answer
from ssi.corpus.records import Record, with_stated
from ssi.formats import migrations
from ssi.formats.read.builder import Builder
from ssi.formats.read.json_cells import as_cell
from ssi.formats.read.results import add_run, as_ssi_writes, signature_in
from ssi.formats.read.tables import add_item
from ssi.language.sentences import Sentence, packed
from ssi.methods.combined.fit import Measures
from ssi.support.wording import natural
from ssi.targets.signature import SignedRun
from ssi.work.events import Event, History, merge
from ssi.work.occurrences import Occurrence
from ssi_cypher.corpora.sense_links import senses_of
from ssi_cypher.database import Row
from ssi_cypher.graph import Neo4jGraph

DEFAULT_NAME = "default"
CORPUS_FORMAT = 4
TOKENS = f"""MATCH (d:SsiDocument)-[:HAS_SENTENCE]->(s:SsiSentence)-[:HAS_TOKEN]->(t:SsiToken)
WHERE coalesce(d.corpus, '{DEFAULT_NAME}') = $name"""
DECISIONS = f"""[(x:SsiDecision)-[:DECIDES]->(t)
      | [x.history, x.status, {senses_of("x")}, x.who, x.when, x.note]]"""
"""Of the token `t`, for `history_of`."""
_SENTENCES = f"""MATCH (d:SsiDocument)-[:HAS_SENTENCE]->(s:SsiSentence)
WHERE coalesce(d.corpus, '{DEFAULT_NAME}') = $name AND s.withdrawn IS NULL
RETURN d.position, d.id, s.position, s.id, s.text, COLLECT {{
  MATCH (s)-[:HAS_TOKEN]->(t:SsiToken) WHERE t.withdrawn IS NULL
  RETURN t {{.id, .start, .end, .word, .lemma, .pos,
    annotations: [(a:SsiAnnotation)-[:ANNOTATES]->(t) WHERE a.withdrawn IS NULL
      | a {{.annotator, .edition, .weights, .confidence, .rationale, .reading,
           senses: {senses_of("a")}}}],
    decisions: {DECISIONS},
    made: [(x:SsiDecision)-[:DECIDES]->(t) | x {{.signature, .fingerprint, .outcome}}]}}
  ORDER BY t.start, t.id
}}"""
_MARK = "MATCH (c:SsiCorpus {name: $name}) RETURN c.format, c.writing, c.run, c.measures"


class Mark(NamedTuple):
    """What a corpus's `SsiCorpus` node says. A pipeline's corpus has none."""

    format: int = CORPUS_FORMAT
    writing: bool = False
    run: str | None = None
    measures: str | None = None


def read_corpus(graph: Neo4jGraph, name: str = DEFAULT_NAME) -> Corpus:
    """The annotations that a pipeline, or a write-back, has put in the graph, with their reviews."""
    if (mark := corpus_mark(graph, name)).writing:
        raise GraphError(f"the write-back of '{name}' was cut short; run it again to finish it")
    corpus = _stored_corpus(graph, name, mark)
    if not any(corpus.items()):
        raise InputError(f"the graph holds no corpus '{name}' with tokens; see docs/graph.md")
    return corpus


def corpus_mark(graph: Neo4jGraph, name: str) -> Mark:
    """It refuses a corpus in a format that this version does not know."""
    mark = next(starmap(Mark, graph.database.read(_MARK, name=name)), Mark())
    if mark.format > CORPUS_FORMAT:
        raise GraphError(
            f"a newer SSI wrote this corpus (format {mark.format}); upgrade SSI to use it"
        )
    return mark


def history_of(decisions: list[list[Any]], mark: Mark, seen: Occurrence | None = None) -> History:
    histories = (
        with_stated(
            migrations.history(
                (migrations.event(json.loads(e)) for e in events or ()), mark.format
            ),
            Event(
                status or "", _names(senses), as_cell(who), as_cell(when), as_cell(note), seen=seen
            ),
        )
        for events, status, senses, who, when, note in decisions
    )
    return merge(*histories)


def _stored_corpus(graph: Neo4jGraph, name: str, mark: Mark) -> Corpus:
    builder = Builder()
    found = sorted(graph.database.read(_SENTENCES, name=name), key=_order)
    for _, document, _, sentence, text, tokens in found:
        place = {
            "document": as_cell(document),
            "sentence": as_cell(sentence),
            "text": as_cell(text),
        }
        origin = f"SsiSentence {place['sentence']} of {place['document']}"
        if not all(map(as_cell, [document, sentence, *(token["id"] for token in tokens)])):
            raise InputError(f"{origin}: each document, sentence and token needs an id")
        builder.add_sentence(
            Sentence(place["sentence"], place["document"], place["text"], []), origin
        )
        for token in tokens:
            annotations, decisions, made = map(token.pop, ("annotations", "decisions", "made"))
            record = place | {field: as_cell(value) for field, value in token.items()}
            if not place["text"].strip():  # or the word would be taken for its sentence's text
                record["lemma"] = record["lemma"] or record["word"]
            origin = f"SsiToken {record['id']} of {place['document']}"
            item = add_item(record | {"item": record["id"]}, [], origin, builder)
            with as_ssi_writes(origin):
                for fields in made:
                    _add_decision(item, place["text"], fields, mark, builder)
                for given in sorted(annotations, key=lambda each: repr(sorted(each.items()))):
                    answer = _answer(given, origin)
                    builder.add_answer(str(given["annotator"]), item, answer)
                builder.stored(item).history += history_of(decisions, mark)
    return builder.corpus


def _answer(given: Mapping[str, Any], origin: str) -> Answer:
    names, weights, sure = _names(given["senses"]), given["weights"], given["confidence"]
    if given["annotator"] is None or len(weights or names) != len(names):
        raise InputError(f"{origin}: an annotation lacks its annotator, or a weight")
    if sure is not None and not (isinstance(sure, int | float) and 0 <= sure <= 1):
        sure = None  # a pipeline's own property, on some other scale
    lemma, pos = given["reading"] or ("", "")
    return Answer(
        names,
        origin,
        tuple(weights or ()),
        lemma,
        pos,
        sure,
        as_cell(given["rationale"]),
        edition=as_cell(given["edition"]),
    )


def _add_decision(
    item: str, text: str, made: Mapping[str, Any], mark: Mark, builder: Builder
) -> None:
    """What SSI stored beside the properties that people query. Earlier formats give only settings."""
    if not str(made["signature"]).startswith("{"):
        return
    signature, stored = signature_in(made["signature"]), builder.corpus.stored
    if not stored.run:
        run = {"signature": json.loads(signature.text)} | json.loads(mark.run or "{}")
        run = run if mark.format == CORPUS_FORMAT else migrations.run_fields(run)
        has_fit = mark.format > 2 and mark.measures
        fit = msgspec.json.decode(mark.measures or "", type=Measures) if has_fit else None
        add_run(msgspec.convert(run, SignedRun), fit, stored)
    if mark.format > 2 and made["outcome"]:
        record = msgspec.json.decode(made["outcome"], type=Record)
        if packed(record.text) == packed(text):  # or a judge's answer would be for another sentence
            record.signature, record.fingerprint = signature, made["fingerprint"]
            record.edition = signature.graph.inventory
            builder.stored(item).record, builder.stored(item).batch = record, record.batch or ""


def _names(senses: object) -> tuple[str, ...]:
    return tuple(map(str, senses if isinstance(senses, list) else [senses]))


def _order(sentence: Row) -> list[object]:
    """By position where there is one, and then by id: the document's first."""
    return [
        (part if isinstance(part, int | float) else math.inf, natural(as_cell(part)))
        for part in sentence[:4]
    ]
