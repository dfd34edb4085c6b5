"""Corpora stored in the graph, read back. docs/graph.md gives their shape."""

import json
import math
from typing import Any

from ssi import Corpus, GraphError, InputError, Review
from ssi.corpus.documents import Answer
from ssi.corpus.histories import with_stated
from ssi.corpus.reviews import History, Occurrence, merge
from ssi.formats.read.builder import Builder
from ssi.formats.read.results import add_history
from ssi.formats.read.sheets import as_cell
from ssi.formats.read.tables import add_item
from ssi.language.sentences import Sentence
from ssi.support.wording import natural
from ssi_cypher.corpora.sense_links import senses_of
from ssi_cypher.database import Row
from ssi_cypher.graph import Neo4jGraph

DEFAULT_NAME = "default"
CORPUS_FORMAT = 3
DECISIONS = f"""[(x:SsiDecision)-[:DECIDES]->(t)
      | [x.history, x.status, {senses_of("x")}, x.who, x.when, x.note]]"""
"""Of the token `t`, for `history_of`."""
_SENTENCES = f"""MATCH (d:SsiDocument)-[:HAS_SENTENCE]->(s:SsiSentence)
WHERE coalesce(d.corpus, '{DEFAULT_NAME}') = $name AND s.withdrawn IS NULL
RETURN d.position, d.id, s.position, s.id, s.text, COLLECT {{
  MATCH (s)-[:HAS_TOKEN]->(t:SsiToken) WHERE t.withdrawn IS NULL
  RETURN t {{.id, .start, .end, .word, .lemma, .pos,
    annotations: [(a:SsiAnnotation)-[:ANNOTATES]->(t) WHERE a.withdrawn IS NULL
      | [a.annotator, {senses_of("a")}, a.weights]],
    decisions: {DECISIONS}}}
  ORDER BY t.start, t.id
}}"""
_MARK = "MATCH (c:SsiCorpus {name: $name}) RETURN c.format, c.writing"


def read_corpus(graph: Neo4jGraph, name: str = DEFAULT_NAME) -> Corpus:
    """The annotations that a pipeline, or a write-back, has put in the graph, with their reviews."""
    if is_being_written(graph, name):
        raise GraphError(f"the write-back of '{name}' was cut short; run it again to finish it")
    corpus = _stored_corpus(graph, name)
    if not any(corpus.items()):
        raise InputError(f"the graph holds no corpus '{name}' with tokens; see docs/graph.md")
    return corpus


def is_being_written(graph: Neo4jGraph, name: str) -> bool:
    """It also refuses a corpus in a format that this version does not know."""
    marks = graph.database.read(_MARK, name=name)
    if newer := [version for version, _ in marks if version > CORPUS_FORMAT]:
        raise GraphError(
            f"a newer SSI wrote this corpus (format {newer[0]}); upgrade SSI to use it"
        )
    return any(writing for _, writing in marks)


def history_of(decisions: list[list[Any]], seen: Occurrence | None = None) -> History:
    histories = (
        with_stated(
            tuple(Review.from_json(json.loads(event)) for event in events or ()),
            Review(status or "", _names(senses), as_cell(who), as_cell(when), as_cell(note), seen),
        )
        for events, status, senses, who, when, note in decisions
    )
    return merge(*histories)


def _stored_corpus(graph: Neo4jGraph, name: str) -> Corpus:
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
            annotations, decisions = token.pop("annotations"), token.pop("decisions")
            record = place | {field: as_cell(value) for field, value in token.items()}
            if not place["text"].strip():  # or the word would be taken for its sentence's text
                record["lemma"] = record["lemma"] or record["word"]
            origin = f"SsiToken {record['id']} of {place['document']}"
            item = add_item(record | {"item": record["id"]}, [], origin, builder)
            for annotator, senses, weights in sorted(annotations, key=repr):
                names = _names(senses)
                if annotator is None or len(weights or names) != len(names):
                    raise InputError(f"{origin}: an annotation lacks its annotator, or a weight")
                builder.add_answer(
                    str(annotator), item, Answer(names, origin, tuple(weights or ()))
                )
            add_history(item, history_of(decisions), builder)
    return builder.corpus


def _names(senses: object) -> tuple[str, ...]:
    return tuple(map(str, senses if isinstance(senses, list) else [senses]))


def _order(sentence: Row) -> list[object]:
    """By position where there is one, and then by id: the document's first."""
    return [
        (part if isinstance(part, int | float) else math.inf, natural(as_cell(part)))
        for part in sentence[:4]
    ]
