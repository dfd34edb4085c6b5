"""No part of a corpus is stored twice. Copies that earlier versions made are merged into one."""

from collections.abc import Callable

import neo4j

from ssi_cypher.corpora.reading import DEFAULT_NAME, TOKENS
from ssi_cypher.database import Database, rows

_UNIQUE = "SsiDocumentInCorpus"
_SCHEMA = [
    "CONSTRAINT SsiCorpusName IF NOT EXISTS FOR (n:SsiCorpus) REQUIRE n.name IS UNIQUE",
    "INDEX SsiDocumentId IF NOT EXISTS FOR (n:SsiDocument) ON (n.id)",
    f"CONSTRAINT {_UNIQUE} IF NOT EXISTS FOR (n:SsiDocument) REQUIRE (n.corpus, n.id) IS UNIQUE",
]

# Each finds the nodes `n` that are `the_same`, with the one to be kept first.
_PARTS = [
    f"""MATCH (n:SsiDocument) WHERE n.id IS NOT NULL
    WITH n, [coalesce(n.corpus, '{DEFAULT_NAME}'), n.id] AS the_same ORDER BY n.position""",
    """MATCH (d:SsiDocument)-[:HAS_SENTENCE]->(n:SsiSentence) WHERE n.id IS NOT NULL
    WITH n, [d, n.id, n.text] AS the_same ORDER BY n.withdrawn IS NOT NULL""",
    """MATCH (s:SsiSentence)-[:HAS_TOKEN]->(n:SsiToken) WHERE n.id IS NOT NULL
    WITH n, [s, n.id, n.start, coalesce(n.text, s.text)] AS the_same ORDER BY n.withdrawn IS NOT NULL""",
]
_ANSWERS = f"""{TOKENS}
MATCH (n:SsiAnnotation|SsiDecision)-[r:ANNOTATES|DECIDES]->(t) WHERE n.senses IS NOT NULL
WITH n, [t, type(r), n.annotator, n.senses, n.status, n.who, n.when, n.note, n.withdrawn] AS the_same"""
_COPIES = """
WITH the_same, collect(DISTINCT elementId(n)) AS nodes
UNWIND nodes[1..] AS copy RETURN collect([nodes[0], copy])"""


def _moved(arrow: str) -> str:
    """The copy's relationships in one direction, which may be a pipeline's, go to the kept node."""
    link = arrow.format
    return f"""CALL (kept, copy) {{
  MATCH (copy){link("r")}(other) WHERE NOT EXISTS {{
    (kept){link("had")}(other) WHERE type(had) = type(r) AND properties(had) = properties(r) }}
  WITH DISTINCT kept, other, type(r) AS type, properties(r) AS properties
  CREATE (kept){link("new:$(type)")}(other) SET new = properties
}}"""


_MERGE = f"""UNWIND $pairs AS pair CALL (pair) {{
MATCH (kept) WHERE elementId(kept) = pair[0] MATCH (copy) WHERE elementId(copy) = pair[1]
{_moved("-[{}]->")}
{_moved("<-[{}]-")}
WITH kept, copy, properties(copy) AS its, labels(copy) AS labels
DETACH DELETE copy
SET kept:$(labels)
FOREACH (event IN [e IN its.history WHERE NOT e IN coalesce(kept.history, [])]
  | SET kept.history = coalesce(kept.history, []) + event)
FOREACH (key IN [k IN keys(its) WHERE NOT k IN ['history', 'position', 'withdrawn', 'text']]
  | SET kept[key + CASE WHEN kept[key] <> its[key] THEN '_of_a_copy' ELSE '' END] = its[key])
}}"""


def create_schema(database: Database) -> None:
    if not database.read("SHOW CONSTRAINTS YIELD name WHERE name = $name", name=_UNIQUE):
        database.transact(_merge_parts)
    for definition in _SCHEMA:
        database.write(f"CREATE {definition}")


def in_turn(
    database: Database, name: str, work: Callable[[neo4j.ManagedTransaction], object]
) -> None:
    """One transaction, during which no other write-back of the corpus can look or write."""

    def locked(tx: neo4j.ManagedTransaction) -> None:
        rows(tx, "MATCH (c:SsiCorpus {name: $name}) SET c.name = c.name", name=name)
        work(tx)

    database.transact(locked)


def merge_answers(tx: neo4j.ManagedTransaction, name: str) -> None:
    """A merged token has each copy's annotations and decision, until a write-back makes them alike."""
    _merge(tx, _ANSWERS, name)


def _merge_parts(tx: neo4j.ManagedTransaction) -> None:
    for found in _PARTS:
        _merge(tx, found)


def _merge(tx: neo4j.ManagedTransaction, found: str, name: str = "") -> None:
    [(pairs,)] = rows(tx, found + _COPIES, name=name)
    if pairs:
        rows(tx, _MERGE, pairs=pairs)
