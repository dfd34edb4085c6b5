"""What most commands begin with: a graph, and their input looked up in it."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from ssi import Settings
from ssi.corpus import Corpus
from ssi.graph import Lexicon
from ssi.inventory import Inventory
from ssi.numbering import Numbering
from ssi.panel import Panel
from ssi_cli.terminal import Notices
from ssi_cypher import Neo4jGraph
from ssi_loader import Downloads, connect

logging.getLogger("neo4j").addHandler(logging.NullHandler())  # its failures reach us as errors


@contextmanager
def open_graph(loaded: bool = True) -> Iterator[Neo4jGraph]:
    with connect(Notices(), loaded) as graph:
        if loaded and "syntagnet" not in graph.edition().collocations:
            Notices().note(
                "Running without SyntagNet, so there are fewer chains. `ssi load` adds it."
            )
        yield graph


def downloads() -> Downloads:
    return Downloads(progress=Notices())


def inventory(lexicon: Lexicon, wordnet: str | None) -> Inventory:
    return Inventory(lexicon, Numbering(wordnet, lambda: downloads().sense_index("3.1")))


def look_up(corpus: Corpus, lexicon: Lexicon, wordnet: str | None) -> Panel:
    panel = Panel.of(corpus, inventory(lexicon, wordnet))
    for note in panel.notes:
        Notices().note(note)
    return panel


def settings_for(**chosen: Any) -> Settings:
    return Settings(**chosen)
