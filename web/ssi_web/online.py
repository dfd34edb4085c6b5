"""Online SSI (Navigli 2006, section 4): the query, its parts of speech, and the result."""

from contextlib import suppress
from dataclasses import replace
from itertools import combinations
from typing import Any

import flask

from ssi import Corpus, Decision, GraphError, InputError, LimitError, Result, Sense, Text
from ssi.chains.grammar import shipped
from ssi.corpus.queries import readings
from ssi.engine.engine import Engine
from ssi.engine.inventories import graph_of, pairs_in_graph
from ssi.engine.texts import TextReading, place
from ssi.lexicon.base import NONE, WORDNET
from ssi.lexicon.inventory import Inventory
from ssi.methods import BASELINES, METHODS
from ssi.support.progress import Silent
from ssi_cypher import Neo4jGraph
from ssi_web.drawing import semantic_graph
from ssi_web.exports import download
from ssi_web.fields import field

MAX_WORDS = 150
_MOST_NODES = 18
_MOST_CHAINS = 14
_MOST_CHAINS_OF_A_WORD = 6


def online_pages(base: Engine[Neo4jGraph]) -> flask.Blueprint:
    pages = flask.Blueprint("online", __name__)
    default = base.settings.method
    methods = dict.fromkeys([default, *(name for name in METHODS if name not in BASELINES)])

    def chosen_engine(chains: bool = False) -> Engine[Neo4jGraph]:
        method, grammar = field("method", str, "") or default, field("grammar", str, "")
        # By name only: a path would let a page read this machine's files.
        if method not in methods or grammar not in ("", *shipped()):
            raise InputError("no such method or grammar")
        engine = base.using(method=method, chains=chains, grammar=grammar or base.settings.grammar)
        if lexicon := field("lexicon", str, ""):
            engine = engine.using(lexicon=lexicon).for_corpus(Corpus())
        return replace(engine, progress=Silent())

    def decided(engine: Engine[Neo4jGraph]) -> tuple[TextReading, Result]:
        if len((text := field("text", str)).split()) > MAX_WORDS:
            raise LimitError(f"this page takes {MAX_WORDS} words; `ssi disambiguate` takes more")
        joined = {here: how == "joined" for here, how in field("expressions", dict, {}).items()}
        reading = engine.read_text(Text(text, "", field("pos", dict, {}), joined))
        return reading, engine.disambiguate(reading)

    def drawn(
        engine: Engine[Neo4jGraph],
        inventory: Inventory,
        pairs: list[tuple[Sense, Sense]],
        most: int,
    ) -> dict[str, Any]:
        graph = graph_of(inventory)
        grammar = engine.settings.grammar_for(inventory.edition, to_draw=True)
        picture = semantic_graph(pairs, graph, graph, grammar, _MOST_NODES, most)
        ends = [(chain["nodes"][0], chain["nodes"][-1]) for chain in picture["chains"]]
        stored = pairs_in_graph(inventory, dict.fromkeys(ends))
        return picture | {"cypher": engine.graph.cypher(stored, grammar) if ends else ""}

    @pages.get("/")
    def page() -> str:
        return flask.render_template(
            "online.html", methods=methods, grammars=shipped(), lexicons=_lexicons(base)
        )

    @pages.post("/api/senses")
    def senses() -> dict[str, Any]:
        reading, result = decided(engine := chosen_engine())
        distinct = {d.sense.synset: d.sense for d in result if d.sense}.values()
        return {
            "words": _words(reading),
            "tagger": reading.inventory.language.tagger,
            "senses": [_sense(decision) for decision in result],
            "signature": result.signature,
            "graph": drawn(
                engine, reading.inventory, list(combinations(distinct, 2)), _MOST_CHAINS
            ),
        }

    @pages.post("/api/chains")
    def chains() -> dict[str, Any]:
        """One sense's own chains, to the senses named as its context."""
        engine, names = chosen_engine(), [field("sense", str), *field("context", list)]
        if len(names) > 2 * MAX_WORDS:
            raise LimitError("too many senses")
        (inventory := engine.inventory()).fetch_named(names)
        sense, *others = map(inventory.known_sense, names)
        pairs = [(sense, other) for other in others if other.synset != sense.synset]
        return drawn(engine, inventory, pairs, _MOST_CHAINS_OF_A_WORD)

    @pages.post("/api/export")
    def export() -> flask.Response:
        return download(field("format", str), lambda chains: decided(chosen_engine(chains))[1])

    return pages


def _lexicons(engine: Engine[Neo4jGraph]) -> dict[str, tuple[str, str]]:
    """By id, each one's name and language. The engine's own comes first, under none."""
    if engine.settings.inventory or engine.settings.clusters or engine.settings.lexicon == NONE:
        return {"": ("", "")}
    names = {WORDNET: ("WordNet 3.0", "en")}
    with suppress(GraphError):  # the page says so itself, once it is asked something
        names |= {each.id: (each.id, each.language) for each in engine.graph.lexicons()}
    return {"": names.pop(engine.graph.lexicon or WORDNET, ("", ""))} | names


def _words(reading: TextReading) -> list[dict[str, Any]]:
    return [
        {
            "place": (here := place(sentence, token)),
            "word": (word := sentence.word(token)),
            "pos": token.tag,
            "options": list(dict.fromkeys([*token.tag, *readings(word, reading.inventory)])),
            "expression": reading.expressions.get(here),
        }
        for sentence in reading.corpus.sentences
        for token in sentence.tokens
    ]


def _sense(decision: Decision) -> dict[str, Any]:
    return {
        "word": decision.item.word,
        "chosen": decision.sense and decision.sense.as_json(),
        "confidence": decision.confidence,
        "reason": decision.reason,
        "anchors": [anchor.key for c in decision.candidates[:1] for anchor in c.anchors],
    }
