"""Corpora stored in the graph, read back. docs/graph.md gives their shape."""

from ssi import Corpus, GraphError, InputError, Review
from ssi.corpus import Answer, Sentence
from ssi.formats.builder import Builder
from ssi.formats.sheets import as_cell
from ssi.formats.tables import add_item
from ssi_cypher.graph import Neo4jGraph
from ssi_cypher.stock import check_format

DEFAULT_NAME = "default"


def senses_of(node: str) -> str:
    """The property, which outlives the lexicon; or where a pipeline has set none, the links."""
    return f"coalesce({node}.senses, [({node})-[:HAS_SENSE]->(linked:SsiSense) | linked.key])"


_SENTENCES = f"""MATCH (d:SsiDocument)-[:HAS_SENTENCE]->(s:SsiSentence)
WHERE coalesce(d.corpus, '{DEFAULT_NAME}') = $name
WITH d, s ORDER BY d.position, d.id, s.position, s.id
RETURN d.id, s.id, s.text, COLLECT {{
  MATCH (s)-[:HAS_TOKEN]->(t:SsiToken)
  RETURN t {{.id, .start, .end, .word, .lemma, .pos,
    annotations: [(a:SsiAnnotation)-[:ANNOTATES]->(t) | [a.annotator, {senses_of("a")}, a.weights]],
    reviews: [(x:SsiDecision)-[:DECIDES]->(t) WHERE x.status IN ['reviewed', 'accepted']
      | [x.status, {senses_of("x")}, x.who, x.when, x.note]]}}
  ORDER BY t.start, t.id
}}"""


def read_corpus(graph: Neo4jGraph, name: str = DEFAULT_NAME) -> Corpus:
    """The annotations that a pipeline, or a write-back, has put in the graph, with their reviews."""
    if _is_unfinished(graph, name):
        raise GraphError(f"the write-back of '{name}' was cut short; run it again to finish it")
    corpus = stored_corpus(graph, name)
    if not any(corpus.items()):
        raise InputError(f"the graph holds no corpus '{name}' with tokens; see docs/graph.md")
    return corpus


def stored_corpus(graph: Neo4jGraph, name: str) -> Corpus:
    """Whatever is there, whole or not."""
    _is_unfinished(graph, name)  # which refuses a newer format
    builder = Builder()
    for document, sentence, text, tokens in graph.database.read(_SENTENCES, name=name):
        place = {
            "document": as_cell(document),
            "sentence": as_cell(sentence),
            "text": as_cell(text),
        }
        origin = f"SsiSentence {place['sentence']} of {place['document']}"
        if not all(place[field] for field in ("document", "sentence")):
            raise InputError(f"{origin}: each document and sentence needs an id")
        builder.add_sentence(
            Sentence(place["sentence"], place["document"], place["text"], []), origin
        )
        for token in tokens:
            annotations, reviews = token.pop("annotations"), token.pop("reviews")
            record = place | {field: as_cell(value) for field, value in token.items()}
            origin = f"SsiToken {record['id']} of {place['document']}"
            item = add_item(record | {"item": record["id"]}, [], origin, builder)
            for annotator, senses, weights in sorted(annotations, key=repr):
                names = _names(senses)
                if annotator is None or len(weights or names) != len(names):
                    raise InputError(f"{origin}: an annotation lacks its annotator, or a weight")
                builder.add_answer(
                    str(annotator), item, Answer(names, origin, tuple(weights or ()))
                )
            for status, senses, *details in reviews:
                builder.corpus.reviews[item] = Review(
                    status, _names(senses), *map(as_cell, details)
                )
    return builder.corpus


def _names(senses: object) -> tuple[str, ...]:
    return tuple(map(str, senses if isinstance(senses, list) else [senses]))


def _is_unfinished(graph: Neo4jGraph, name: str) -> bool:
    found = graph.database.read(
        "MATCH (c:SsiCorpus {name: $name}) RETURN c.format, c.writing", name=name
    )
    for version, _ in found:
        check_format(version)
    return any(writing for _, writing in found)
