"""A result, stored beside the lexicon. Only copies are deleted, and a history is only added to."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

import msgspec
import neo4j
from msgspec import structs

from ssi import Decision, Item, Result
from ssi.corpus.decisions import resolve
from ssi.corpus.reasons import chains_in_words, reasons
from ssi.corpus.records import Record, record
from ssi.corpus.standing import add_events
from ssi.support.progress import Progress, Silent
from ssi.support.wording import counted, some
from ssi.targets.contexts import Context
from ssi.targets.judgements import is_model, shown
from ssi.targets.suggestions import from_answers
from ssi_cypher.corpora.copies import in_turn, merge_answers
from ssi_cypher.corpora.reading import CORPUS_FORMAT, DEFAULT_NAME, TOKENS, corpus_mark
from ssi_cypher.corpora.reconciling import Reconciled, reconcile
from ssi_cypher.corpora.sense_links import LINK
from ssi_cypher.database import rows
from ssi_cypher.graph import Neo4jGraph

_SENTENCES_AT_A_TIME = 200
_MARK = "MERGE (c:SsiCorpus {name: $name}) SET c.format = $format, c.writing = $writing"
# Format 1 did not mark the nodes that SSI made, but gave each a caption.
_FROM_FORMAT_1 = f"""MATCH (:SsiCorpus {{name: $name, format: 1}})
{TOKENS} AND t.name = t.word
SET t.by_ssi = true
WITH t MATCH (x:SsiAnnotation)-[:ANNOTATES]->(t) WHERE x.name = x.annotator SET x.by_ssi = true"""


def _is_document(id_: str) -> str:
    """A pipeline's ids may be integers, which SSI reads as text."""
    return f"""d.id IN [{id_}, toInteger({id_})] AND toString(d.id) = {id_}
  AND coalesce(d.corpus, '{DEFAULT_NAME}') = $name"""


_DOCUMENTS = f"""UNWIND $rows AS row
WITH row WHERE NOT EXISTS {{ MATCH (d:SsiDocument) WHERE {_is_document("row.id")} }}
CREATE (:SsiDocument {{corpus: $name, id: row.id, name: row.id, position: row.position}})"""
_SENTENCE = f"""UNWIND $rows AS row MATCH (d:SsiDocument) WHERE {_is_document("row.document")}
WITH row, d,
  coalesce([(d)-[:HAS_SENTENCE]->(old) WHERE toString(old.id) = row.id | old.id][0], row.id) AS id
MERGE (d)-[:HAS_SENTENCE]->(s:SsiSentence {{id: id}})
SET s += row {{.position, .text, name: row.text, withdrawn: null}}
WITH row, s"""
_UNLINK = "FOREACH (link IN [(x)-[r:HAS_SENSE]->(:SsiSense) | r] | DELETE link)"
_WITHDRAW = f"""UNWIND $rows AS node MATCH (s)-[:HAS_TOKEN]->(t:SsiToken) WHERE elementId(t) = node
SET t.withdrawn = true, t.text = s.text
WITH t MATCH (x:SsiAnnotation|SsiDecision)-->(t)
WHERE x.by_ssi OR (x:SsiDecision AND NOT x.status IN ['reviewed', 'accepted'])
SET x.withdrawn = true {_UNLINK}"""
_MOVE = f"""{_SENTENCE}
MATCH (t:SsiToken) WHERE elementId(t) = row.node
FOREACH (held IN [(:SsiSentence)-[r:HAS_TOKEN]->(t) | r] | DELETE held)
CREATE (s)-[:HAS_TOKEN]->(t)
SET t += row {{.start, .end, .word, .lemma, withdrawn: null, text: null}},
  t.id = CASE toString(t.id) WHEN row.item THEN t.id ELSE row.item END"""
_EMPTIED = f"""UNWIND $rows AS row MATCH (d:SsiDocument) WHERE {_is_document("row.document")}
MATCH (d)-[:HAS_SENTENCE]->(s:SsiSentence) WHERE toString(s.id) = row.id
  AND NOT EXISTS {{ (s)-[:HAS_TOKEN]->(t) WHERE t.withdrawn IS NULL }}
SET s.withdrawn = true"""
_TOKEN = (
    """(s)-[:HAS_TOKEN]->(t:SsiToken) WHERE toString(t.id) = token.id AND t.withdrawn IS NULL"""
)
_DECIDE = f"""CALL (t, token) {{
  MERGE (x:SsiDecision)-[:DECIDES]->(t)
  WITH x, token, coalesce(x.history, []) AS before
  SET x += token.decision, x.basis = null, x.withdrawn = null,
    x.history = before + [event IN token.history WHERE NOT event IN before]
  SET x.lexicon = $lexicon {LINK}
}}"""
_EVERYTHING = f"""{_SENTENCE}
UNWIND row.tokens AS token
CALL (s, token) {{
  WITH s, token WHERE NOT EXISTS {{ {_TOKEN} }}
  CREATE (s)-[:HAS_TOKEN]->(:SsiToken {{id: token.id, by_ssi: true}})
}}
MATCH {_TOKEN}
SET t += token {{.start, .end, .word, .lemma, .pos, name: token.word}}
WITH t, token
CALL (t, token) {{
  MATCH (x:SsiAnnotation {{by_ssi: true}})-[:ANNOTATES]->(t)
  WHERE NOT x.annotator IN [a IN token.annotations | a.annotator]
  SET x.withdrawn = true {_UNLINK}
}}
CALL (t, token) {{
  UNWIND token.annotations AS annotation
  MERGE (x:SsiAnnotation {{annotator: annotation.annotator}})-[:ANNOTATES]->(t)
  ON CREATE SET x.by_ssi = true
  SET x += annotation, x.withdrawn = null
  SET x.lexicon = $lexicon {LINK}
}}
{_DECIDE}"""
_DECISIONS = f"""UNWIND $rows AS row MATCH (d:SsiDocument) WHERE {_is_document("row.document")}
MATCH (d)-[:HAS_SENTENCE]->(s:SsiSentence) WHERE toString(s.id) = row.id
UNWIND row.tokens AS token
MATCH {_TOKEN}
{_DECIDE}"""

_WRITTEN = f"""{TOKENS} AND t.withdrawn IS NULL
MATCH (x:SsiDecision)-[:DECIDES]->(t) WHERE x.withdrawn IS NULL
RETURN collect([toString(t.id), x.fingerprint, x.outcome, size(x.history)])"""


def write_back(
    result: Result,
    graph: Neo4jGraph,
    name: str = DEFAULT_NAME,
    decisions_only: bool = False,
    progress: Progress | None = None,
) -> None:
    """Store a result as the corpus `name`. `decisions_only` is for a corpus read from the graph."""
    database, contexts, progress = graph.database, result.panel.contexts, progress or Silent()
    stored = reconcile(result.panel, graph, name)
    database.write(_FROM_FORMAT_1, name=name)
    database.write(_MARK, name=name, format=CORPUS_FORMAT, writing=not decisions_only)
    if not decisions_only:
        in_turn(database, name, lambda tx: _rearrange(tx, name, contexts, stored))
        if gone := [token.occurrence.item for token in stored.gone]:
            items = f"{counted(len(gone), 'item')} ({some(gone)})"
            progress.note(f"No longer in the input, so marked withdrawn: {items}.")
    decisions = {d.item.id: d for d in _with_stored_histories(result, stored)}
    if decisions_only:
        [(found,)] = database.read(_WRITTEN, name=name)
        written = {id_: rest for id_, *rest in found}
        changed = {id_ for id_, d in decisions.items() if written.get(id_) != _as_written(d)}
        contexts = [c for c in contexts if any(item.id in changed for item in c.items)]
    starts = range(0, len(contexts), _SENTENCES_AT_A_TIME)
    for start in progress.track(starts, "Writing back", len(starts)):
        some_of_them = contexts[start : start + _SENTENCES_AT_A_TIME]
        inventory, query = result.panel.inventory, _DECISIONS if decisions_only else _EVERYTHING
        sentences = [_sentence(c, decisions, inventory.history.current) for c in some_of_them]
        lexicon = inventory.edition.id or None
        in_turn(
            database, name, partial(rows, query=query, name=name, rows=sentences, lexicon=lexicon)
        )
    in_turn(database, name, partial(merge_answers, name=name))
    # Adding to a corpus holds its decisions in any case, and so says nothing of how they were made.
    before = json.loads(corpus_mark(graph, name).run or "{}")
    held = bool(before.get("held")) if decisions_only else result.run.held
    database.write(
        f"{_MARK}, c.measures = $measures, c.run = $run",
        name=name,
        format=CORPUS_FORMAT,
        writing=False,
        measures=result.measures and _as_text(result.measures),
        run=_as_text(structs.replace(result.run, held=held, fitted_on="")),
    )


def _rearrange(
    tx: neo4j.ManagedTransaction, name: str, contexts: list[Context], stored: Reconciled
) -> None:
    """At once, so that no token is ever left in a sentence whose text has become another's."""
    ids = dict.fromkeys(context.sentence.document for context in contexts)
    rows(tx, _DOCUMENTS, name=name, rows=[{"id": d, "position": k} for k, d in enumerate(ids)])
    rows(tx, _WITHDRAW, rows=[token.node for token in stored.gone])
    places = {item: _place(context) for context in contexts for item in context.items}
    moved = {
        token: places[item] | _word(item) | {"node": token.node}
        for token, item in stored.items.items()
        if (token.document, token.sentence, token.occurrence, token.withdrawn)
        != (item.sentence.document, item.sentence.id, item.occurrence, False)
    }
    rows(tx, _MOVE, name=name, rows=list(moved.values()))
    left = [{"document": token.document, "id": token.sentence} for token in [*stored.gone, *moved]]
    rows(tx, _EMPTIED, name=name, rows=left)


def _with_stored_histories(result: Result, stored: Reconciled) -> Iterator[Decision]:
    """The result's decisions, but where the graph knows of reviews that it does not."""
    histories = {item: token.history for token, item in stored.items.items() if token.history}
    for decision in result:
        if history := histories.get(before := decision.item):
            add_events(item := replace(before), history, result.panel.inventory)
            same = (item.review, item.reopened) == (before.review, before.reopened)
            anew = replace(resolve(item, from_answers(item)), signature=result.made_by)
            yield replace(decision, item=item) if same else anew
        else:
            yield decision


def _place(context: Context) -> dict[str, Any]:
    sentence = context.sentence
    place = {"document": sentence.document, "id": sentence.id, "position": context.place}
    return place | {"text": sentence.text}


def _word(item: Item) -> dict[str, Any]:
    span = {"start": item.token.start, "end": item.token.end}
    return span | {"item": item.id, "word": item.word, "lemma": item.lemma}


def _sentence(context: Context, decisions: Mapping[str, Decision], edition: str) -> dict[str, Any]:
    return _place(context) | {"tokens": [_token(decisions[i.id], edition) for i in context.items]}


def _token(decision: Decision, edition: str) -> dict[str, Any]:
    stored = record(decision, Record, is_brief=True)
    annotations = [
        {
            "annotator": name,
            "name": shown(name),
            "senses": list(given),
            "weights": list(map(float, given.values())),
            "confidence": stored.confidences.get(name),
            "rationale": stored.rationales.get(name),
            "reading": (stored.readings or {}).get(name),
            "edition": edition or None,
            "model_labelled": is_model(name) or None,
        }
        for name, given in stored.answers.items()
    ]
    own = {key: getattr(stored, key) for key in ("senses", "confidence", "reason", "fingerprint")}
    own |= {key: getattr(stored.review, key, None) for key in ("who", "when", "note")}
    own |= {
        "name": decision.status.value,
        "status": decision.status.value,
        "chains": chains_in_words(decision),
        "why": reasons(decision),
        "outcome": _outcome(stored),
        "signature": decision.signature and decision.signature.text,
        "flag": stored.flag and stored.flag.sense,
        "notes": [f"{note.who}: {note.note}" for note in stored.notes],
    }
    word = {name: getattr(stored, name) for name in ("start", "end", "word", "lemma", "pos")}
    history = list(map(_as_text, stored.history))
    linked = {"annotations": annotations, "history": history, "decision": own}
    return word | {"id": stored.item} | linked


def _as_written(decision: Decision) -> list[object]:
    stored = record(decision, Record, is_brief=True)
    return [stored.fingerprint, _outcome(stored), len(stored.history)]


def _outcome(stored: Record) -> str:
    """The record, less what has nodes or properties of its own."""
    rest = structs.replace(stored, answers={}, confidences={}, rationales={}, notes=(), history=())
    return _as_text(rest)


def _as_text(content: object) -> str:
    return msgspec.json.encode(content).decode()
