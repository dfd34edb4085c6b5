"""A corpus in the graph that has grown: the decisions that it holds stand, and only the rest is made."""

import hashlib
import json
from typing import Any

from ssi.chains.search import Lexicons
from ssi.corpus.decisions import Decision
from ssi.corpus.item import Item
from ssi.corpus.panel import Panel
from ssi.corpus.records import outcome, restored
from ssi.engine.adjudicator import Adjudicator
from ssi.engine.engine import Engine
from ssi.methods.combined.fit import Fit
from ssi.support.wording import counted
from ssi_cypher.corpora.reading import DEFAULT_NAME
from ssi_cypher.graph import Neo4jGraph

_DECISIONS = f"""MATCH (d:SsiDocument) WHERE coalesce(d.corpus, '{DEFAULT_NAME}') = $name
MATCH (d)-[:HAS_SENTENCE]->()-[:HAS_TOKEN]->(t)<-[:DECIDES]-(x:SsiDecision)
WHERE x.basis IS NOT NULL AND x.withdrawn IS NULL
RETURN collect([x.basis, x.outcome])"""
_MEASURES = "MATCH (c:SsiCorpus {name: $name}) WHERE c.measures IS NOT NULL RETURN c.measures"
_TO_SHOW = ("gloss", "examples", "precedents")


def basis(item: Item, signature: dict[str, Any]) -> str:
    """A digest of all that would make a stored decision outdated by changing."""
    answers = {name: {s.key: w for s, w in ballot.items()} for name, ballot in item.given.items()}
    run = {name: value for name, value in signature.items() if name != "kept"}
    word = item.id, item.sentence.text, item.token.start, item.lemma, item.pos
    reviews = [event.as_json() for event in item.history]
    content = json.dumps([word, answers, reviews, run], sort_keys=True)
    return hashlib.sha256(content.encode()).hexdigest()[:24]


def stored_outcome(decision: Decision) -> str:
    """Less what the lexicon and the corpus can give again."""
    fields = outcome(decision, exact=True)
    for candidate in filter(None, [*fields["candidates"], fields["flag"], fields["contender"]]):
        for name in _TO_SHOW:
            del candidate[name]
    return json.dumps(fields)


def stored_decisions(graph: Neo4jGraph, name: str) -> dict[str, str]:
    """Each outcome, by its basis."""
    [(rows,)] = graph.database.read(_DECISIONS, name=name)
    return dict(rows)


def resumed(
    engine: Engine[Lexicons], panel: Panel, graph: Neo4jGraph, name: str
) -> Adjudicator | None:
    """`None` if nothing can be kept. The panel is measured anew each time that it has doubled."""
    if not (stored := stored_decisions(graph, name)):
        return None
    found = graph.database.read(_MEASURES, name=name)
    measures = Fit.from_json(json.loads(found[0][0])) if found else None
    items = list(panel.items())
    hold = bool(measures and sum(bool(item.answers) for item in items) < 2 * measures.items)
    adjudicator = engine.adjudicator(panel, earlier=measures, hold=hold)
    signature = adjudicator.signature
    same = {i: json.loads(text) for i in items if (text := stored.get(basis(i, signature)))}
    if not same:
        return None
    kept = restored(list(same.values()), same, panel.inventory)
    adjudicator.kept = {decision.item.id: decision for decision in kept}
    new = counted(len(items) - len(kept), "item")
    engine.progress.note(
        f"{counted(len(kept), 'decision')} kept from the graph; {new} new or changed."
    )
    return adjudicator
