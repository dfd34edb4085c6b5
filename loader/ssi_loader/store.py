"""The writes that put a lexicon into Neo4j. Each can be repeated without changing anything."""

import json
import uuid
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import neo4j

from ssi.chains.chain import Pair
from ssi.support import wording
from ssi.support.progress import Progress
from ssi_cypher.corpora.sense_links import link_senses
from ssi_cypher.database import Database, rows
from ssi_cypher.schema import ANY_RELATION, FORMAT, TYPES, in_lexicon, prefix
from ssi_loader.sources.rows import LexiconRows

BATCH = 20_000
SCHEMA = {
    "SsiSenseLemma": "INDEX {} IF NOT EXISTS FOR (n:SsiSense) ON (n.lemma)",
    "SsiLexiconId": "CONSTRAINT {} IF NOT EXISTS FOR (n:SsiLexicon) REQUIRE n.id IS UNIQUE",
    "SsiAddedLexiconId": "CONSTRAINT {} IF NOT EXISTS FOR (n:SsiAddedLexicon) REQUIRE n.id IS UNIQUE",
    "SsiSynsetId": "CONSTRAINT {} IF NOT EXISTS FOR (n:SsiSynset) REQUIRE n.id IS UNIQUE",
    "SsiSenseKey": "CONSTRAINT {} IF NOT EXISTS FOR (n:SsiSense) REQUIRE n.key IS UNIQUE",
    "SsiFormId": "CONSTRAINT {} IF NOT EXISTS FOR (n:SsiForm) REQUIRE n.id IS UNIQUE",
}

_SYNSETS = "UNWIND $rows AS row MERGE (n:SsiSynset {id: row.id}) SET n += row"
_FORMS = "UNWIND $rows AS row MERGE (n:SsiForm {id: row.id}) SET n += row"
_SENSES = """UNWIND $rows AS row
MATCH (synset:SsiSynset {id: row.synset})
MERGE (n:SsiSense {key: row.key})
ON CREATE SET n += row {.name, .lemma, .pos, .number, .count}
MERGE (n)-[:IN_SYNSET]->(synset)"""
ENDS = """UNWIND $rows AS row
MATCH (a:SsiSynset {id: $prefix + row[0]}) MATCH (b:SsiSynset {id: $prefix + row[1]})"""
_RELATE = f"""{ENDS} MERGE (a)-[r:RELATED_TO]->(b)
SET r.sources = coalesce(r.sources, []) + $source"""
_UNRELATE = f"""MATCH (a:SsiSynset)-[r:RELATED_TO]->(:SsiSynset)
WHERE $source IN r.sources AND {in_lexicon("a")}
SET r.sources = [source IN r.sources WHERE source <> $source]
WITH r WHERE r.sources = [] DELETE r"""
# What an unload that was cut short has left of sources that it has already forgotten.
_STRAYS = "MATCH (a:SsiSynset)-[r:RELATED_TO]->(:SsiSynset) WHERE a.lexicon IS NULL DELETE r"
_DEGREES = f"""MATCH (a:SsiSynset) WHERE {in_lexicon("a")}
WITH a, COUNT {{ MATCH (a)-[:{ANY_RELATION}]-(b:SsiSynset) RETURN DISTINCT b }} AS degree
WHERE a.degree IS NULL OR a.degree <> degree SET a.degree = degree"""
_STATE = (
    "MATCH (n:SsiLexicon|SsiAddedLexicon) WHERE n.id = coalesce(nullIf($lexicon, ''), 'lexicon')"
)
_MARK = f"{_STATE} SET n += $changes, n.stamp = randomUUID()"


def mark(database: Database, lexicon: str = "", **changes: object) -> None:
    """Change a lexicon's own node, which renews its stamp. The default is WordNet 3.0's."""
    database.write(_MARK, changes=changes, lexicon=lexicon)


def create_schema(database: Database) -> None:
    for name, definition in SCHEMA.items():
        database.write("CREATE " + definition.format(name))


def begin(database: Database, declined_syntagnet: bool = False) -> None:
    """Mark a graph as started and not whole, before anything else goes into it."""
    create_schema(database)
    database.write(
        "MERGE (n:SsiLexicon {id: $state.id}) ON CREATE SET n += $state",
        state=new_state(declined_syntagnet),
    )


def new_state(declined_syntagnet: bool) -> dict[str, Any]:
    """The properties of the `SsiLexicon` node before anything is loaded."""
    state = {"id": "lexicon", "format": FORMAT, "wordnet": "", "collocations": "{}"}
    state |= dict.fromkeys(["has_wordnet", "whole", "edited"], False)
    return state | {"stamp": str(uuid.uuid4()), "declined_syntagnet": declined_syntagnet}


def forms_of(wordnet: LexiconRows) -> list[dict[str, Any]]:
    return [
        {"id": f"{form}-{pos}", "form": form, "pos": pos, "lemmas": lemmas}
        for (form, pos), lemmas in wordnet.irregular.items()
    ]


def store_wordnet(database: Database, wordnet: LexiconRows, progress: Progress) -> None:
    writes = [
        *batched(_SYNSETS, wordnet.synsets),
        *batched(_SENSES, wordnet.senses),
        *batched(_FORMS, forms_of(wordnet)),
    ]
    for relation, pairs in wordnet.links.items():
        writes += batched(f"{ENDS} MERGE (a)-[:{TYPES[relation]}]->(b)", sorted(pairs))
    database.write(_STRAYS)
    for query, batch in progress.track(writes, "Loading WordNet", len(writes)):
        database.write(query, rows=batch, prefix="")
    link_senses(database)
    refresh_degrees(database, has_wordnet=True, wordnet=wordnet.version)


def finish(database: Database, declined_syntagnet: bool) -> None:
    """Mark WordNet as whole. A bulk import has left out the degrees, and every empty list."""
    lacking = f"MATCH (a:SsiSynset) WHERE {in_lexicon('a')} AND a.{{}} IS NULL "
    database.write(lacking.format("examples") + "SET a.examples = []", lexicon="")
    if database.read(lacking.format("degree") + "RETURN 1 LIMIT 1", lexicon=""):
        refresh_degrees(database)
    mark(database, whole=True, declined_syntagnet=declined_syntagnet)


def refresh_degrees(database: Database, lexicon: str = "", **changes: object) -> None:
    def work(tx: neo4j.ManagedTransaction) -> None:
        rows(tx, _MARK, changes=changes, lexicon=lexicon)
        rows(tx, _DEGREES, lexicon=lexicon)

    database.transact(work)


def store_collocations(
    database: Database,
    source: str,
    pairs: Iterable[Pair] | None,
    progress: Progress,
    lexicon: str = "",
) -> None:
    """Make these the pairs of one source, or with `None` remove it: all at once, or not at all."""
    both_ways, digest = ([], None) if pairs is None else as_stored(pairs)

    def work(tx: neo4j.ManagedTransaction) -> None:
        # Setting a property locks the node, so two loads take turns.
        [(stored,)] = rows(tx, f"{_STATE} SET n.id = n.id RETURN n.collocations", lexicon=lexicon)
        sources = json.loads(stored)
        if sources.pop(source, None) == digest:
            return
        rows(tx, _UNRELATE, source=source, lexicon=lexicon)
        writes = list(batched(_RELATE, both_ways))
        for query, batch in progress.track(writes, f"Loading {source}", len(writes)):
            rows(tx, query, rows=batch, source=source, prefix=prefix(lexicon))
        rows(tx, _DEGREES, lexicon=lexicon)
        sources |= {source: digest} if digest else {}
        rows(
            tx,
            _MARK,
            changes={"collocations": json.dumps(sources, sort_keys=True)},
            lexicon=lexicon,
        )

    database.transact(work)


def as_stored(pairs: Iterable[Pair]) -> tuple[list[Pair], str]:
    """A source's collocations, each in both directions; and their digest."""
    both_ways = sorted({pair for a, b in pairs if a != b for pair in ((a, b), (b, a))})
    return both_ways, wording.digest(both_ways)


def batched(query: str, items: Sequence[Any]) -> Iterator[tuple[str, Sequence[Any]]]:
    return ((query, items[start : start + BATCH]) for start in range(0, len(items), BATCH))
