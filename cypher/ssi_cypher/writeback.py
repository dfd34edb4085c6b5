"""A result, stored beside the lexicon. It adds and updates; it never discards a person's work."""

import json
from collections.abc import Iterator
from typing import Any

from ssi import Decision, InputError, Result
from ssi.lookup import set_review
from ssi.panel import Context, Panel
from ssi.progress import Progress, Silent
from ssi.subjects import Subject, match
from ssi_cypher.corpora import DEFAULT_NAME, senses_of, stored_corpus
from ssi_cypher.database import Database
from ssi_cypher.graph import Neo4jGraph
from ssi_cypher.schema import FORMAT

_SENTENCES_AT_A_TIME = 200
_SCHEMA = [
    "CONSTRAINT SsiCorpusName IF NOT EXISTS FOR (n:SsiCorpus) REQUIRE n.name IS UNIQUE",
    "INDEX SsiDocumentId IF NOT EXISTS FOR (n:SsiDocument) ON (n.id)",
]
_MARK = "MERGE (c:SsiCorpus {name: $name}) SET c.format = $format, c.writing = $writing"
_LINK = """FOREACH (old IN [(x)-[r:HAS_SENSE]->(to:SsiSense) WHERE NOT to.key IN x.senses | r]
    | DELETE old)
  WITH x UNWIND x.senses AS key MATCH (sense:SsiSense {key: key}) MERGE (x)-[:HAS_SENSE]->(sense)"""
_THIS_CORPUS = f"coalesce(d.corpus, '{DEFAULT_NAME}') = $name"
_DOCUMENTS = f"""UNWIND $rows AS row
WITH row WHERE NOT EXISTS {{ MATCH (d:SsiDocument {{id: row.id}}) WHERE {_THIS_CORPUS} }}
CREATE (:SsiDocument {{corpus: $name, id: row.id, name: row.id, position: row.position}})"""
_IN_DOCUMENT = f"""UNWIND $rows AS row
MATCH (d:SsiDocument) WHERE d.id IN [row.document, toInteger(row.document)] AND {_THIS_CORPUS}"""
_DECIDE = f"""CALL (t, token) {{
  MERGE (x:SsiDecision)-[:DECIDES]->(t)
  WITH x, token.decision AS new
  WHERE CASE x.status
    WHEN 'reviewed' THEN new.status = 'reviewed' AND coalesce(new.when, '') >= coalesce(x.when, '')
    WHEN 'accepted' THEN new.status IN ['reviewed', 'accepted']
    ELSE true END
  SET x += new, x.signature = $signature
  {_LINK}
}}"""
_EVERYTHING = f"""{_IN_DOCUMENT}
MERGE (d)-[:HAS_SENTENCE]->(s:SsiSentence {{id: row.id}})
SET s += row {{.position, .text, name: row.text}}
WITH s, row UNWIND row.tokens AS token
MERGE (s)-[:HAS_TOKEN]->(t:SsiToken {{id: token.id}})
SET t += token {{.start, .end, .word, .lemma, .pos, name: token.word}}
WITH t, token
CALL (t, token) {{
  MATCH (x:SsiAnnotation)-[:ANNOTATES]->(t)
  WHERE x.annotator IN $annotators AND NOT x.annotator IN [a IN token.annotations | a.annotator]
  SET x.senses = [], x.weights = null
  {_LINK}
}}
CALL (t, token) {{
  UNWIND token.annotations AS annotation
  MERGE (x:SsiAnnotation {{annotator: annotation.annotator}})-[:ANNOTATES]->(t)
  SET x += annotation, x.name = annotation.annotator
  {_LINK}
}}
{_DECIDE}"""
_DECISIONS = f"""{_IN_DOCUMENT}
MATCH (d)-[:HAS_SENTENCE]->(s:SsiSentence) WHERE toString(s.id) = row.id
UNWIND row.tokens AS token
MATCH (s)-[:HAS_TOKEN]->(t:SsiToken) WHERE toString(t.id) = token.id
{_DECIDE}"""


def write_back(
    result: Result,
    graph: Neo4jGraph,
    name: str = DEFAULT_NAME,
    decisions_only: bool = False,
    progress: Progress | None = None,
) -> None:
    """Store a result as the corpus `name`. `decisions_only` is for a corpus read from the graph."""
    database, contexts = graph.database, result.panel.contexts
    if not decisions_only:
        check_same_corpus(result.panel, graph, name)
    for definition in _SCHEMA:
        database.write(f"CREATE {definition}")
    database.write(_MARK, name=name, format=FORMAT, writing=not decisions_only)
    if not decisions_only:
        ids = dict.fromkeys(context.sentence.document for context in contexts)
        database.write(
            _DOCUMENTS, name=name, rows=[{"id": d, "position": k} for k, d in enumerate(ids)]
        )
    decisions = iter(result)
    starts = range(0, len(contexts), _SENTENCES_AT_A_TIME)
    for start in (progress or Silent()).track(starts, "Writing back", len(starts)):
        database.write(
            _DECISIONS if decisions_only else _EVERYTHING,
            name=name,
            rows=[_sentence(c, decisions) for c in contexts[start : start + _SENTENCES_AT_A_TIME]],
            annotators=result.panel.annotators,
            signature=json.dumps(result.signature),
        )
    database.write(_MARK, name=name, format=FORMAT, writing=False)


def check_same_corpus(panel: Panel, graph: Neo4jGraph, name: str) -> Panel:
    """What is stored under this name, provided that its ids mean what they mean in the panel."""
    stored = Panel.of(stored_corpus(graph, name), panel.inventory)
    items = {item.id: item for item in panel.items()}
    texts = {(c.sentence.document, c.sentence.id): c.sentence.text for c in panel.contexts}
    for context in stored.contexts:
        place = (context.sentence.document, context.sentence.id)
        for old in context.items:
            if new := items.get(old.id):
                moved = (new.sentence.document, new.sentence.id) != place
                differs = moved or not match([Subject.of(old)], [new])
            else:
                differs = texts.get(place, old.sentence.text) != old.sentence.text
            if differs:
                raise InputError(
                    f"the graph has another corpus called '{name}', in which item {old.id} is "
                    f"'{old.word}' in '{old.sentence.text[:60]}'; choose a new one with --name"
                )
    return stored


def adopt_reviews(panel: Panel, graph: Neo4jGraph, name: str) -> None:
    """Let the decisions that people have left in the graph stand in this panel too."""
    reviews = {item.id: item.review for item in check_same_corpus(panel, graph, name).items()}
    for item in panel.items():
        if review := reviews.get(item.id):
            set_review(item, review, panel.inventory)


def remember_senses(database: Database) -> None:
    """Before the lexicon goes: each link to it is written down as a key."""
    database.write(
        f"MATCH (x:SsiAnnotation|SsiDecision) WHERE x.senses IS NULL SET x.senses = {senses_of('x')}"
    )


def link_senses(database: Database) -> None:
    """After it is loaded again."""
    with database.session() as session:
        session.run(
            f"MATCH (x:SsiAnnotation|SsiDecision) WHERE x.senses IS NOT NULL "
            f"CALL (x) {{ {_LINK} }} IN TRANSACTIONS"
        ).consume()


def _sentence(context: Context, decisions: Iterator[Decision]) -> dict[str, Any]:
    sentence = context.sentence
    place = {"document": sentence.document, "id": sentence.id, "position": context.place}
    return place | {
        "text": sentence.text,
        "tokens": [_token(next(decisions)) for _ in context.items],
    }


def _token(decision: Decision) -> dict[str, Any]:
    item, review = decision.item, decision.item.review
    chains = (
        c
        for candidate in decision.candidates
        if candidate.sense == decision.sense
        for c in candidate.chains
    )
    return {
        "id": item.id,
        "start": item.token.start,
        "end": item.token.end,
        "word": item.word,
        "lemma": item.lemma,
        "pos": item.pos,
        "annotations": [
            {
                "annotator": name,
                "senses": [s.key for s in ballot],
                "weights": [float(w) for w in ballot.values()],
            }
            for name, ballot in item.answers.items()
        ],
        "decision": {
            "name": decision.status.value,
            "status": decision.status.value,
            "senses": [sense.key for sense in decision.senses],
            "confidence": decision.confidence,
            "chains": [chain.in_words() for chain in chains],
            "flag": decision.flag and decision.flag.sense.key,
            "who": review and review.who,
            "when": review and review.when,
            "note": review and review.note,
        },
    }
