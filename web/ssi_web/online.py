"""Online SSI (Navigli 2006, section 4): the query, its parts of speech, and the result."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import combinations
from typing import Any

import flask

from ssi import InputError, LimitError, Settings
from ssi.adjudication import Adjudicator
from ssi.formats.records import record
from ssi.grammar import shipped
from ssi.inventory import Inventory
from ssi.panel import Panel
from ssi.queries import numbered, parse_query, readings
from ssi_cypher import Neo4jGraph
from ssi_web.drawing import semantic_graph
from ssi_web.fields import field

MAX_WORDS = 150
_MOST_NODES = 22
_MOST_CHAINS = 18


def online_pages(graph: Neo4jGraph, settings: Mapping[str, Settings]) -> flask.Blueprint:
    pages = flask.Blueprint("online", __name__)
    irregular = graph.irregular_forms()

    def query() -> tuple[str, Inventory]:
        text = field("text", str)
        if len(text.split()) > MAX_WORDS:
            raise LimitError(f"this page takes {MAX_WORDS} words; `ssi disambiguate` takes more")
        # A new inventory each time, so that it cannot outlive a change of the lexicon.
        return text, Inventory(graph, irregular=irregular)

    @pages.get("/")
    def page() -> str:
        return flask.render_template("online.html", methods=settings, grammars=shipped())

    @pages.post("/api/words")
    def words() -> list[dict[str, Any]]:
        text, inventory = query()
        return [
            {
                "id": id_,
                "word": sentence.word(token),
                "pos": token.tag,
                "options": list(
                    dict.fromkeys([*token.tag, *readings(sentence.word(token), inventory)])
                ),
            }
            for sentence in parse_query(text, inventory).sentences
            for id_, token in numbered(sentence)
        ]

    @pages.post("/api/senses")
    def senses() -> dict[str, Any]:
        text, inventory = query()
        method, grammar = field("method", str, next(iter(settings))), field("grammar", str, "")
        # By name only: a path would let a page read this machine's files.
        if method not in settings or grammar not in ("", *shipped()):
            raise InputError("no such method or grammar")
        chosen = replace(
            settings[method], chains=False, grammar=grammar or settings[method].grammar
        )
        panel = Panel.of(parse_query(text, inventory, field("pos", dict, {})), inventory)
        adjudicator = Adjudicator(panel, graph, chosen, disambiguate=True)
        decisions = adjudicator.settle(panel.contexts)
        distinct = {d.sense.synset: d.sense for d in decisions if d.sense}.values()
        pairs = list(combinations(distinct, 2))
        return {
            "words": [record(d) | {"chosen": d.sense and d.sense.as_json()} for d in decisions],
            "graph": semantic_graph(pairs, adjudicator.run, _MOST_NODES, _MOST_CHAINS),
        }

    return pages
