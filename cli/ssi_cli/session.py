"""What most commands begin with: a graph, and their input looked up in it."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any
from urllib.parse import quote

import click

from ssi import ResourceError, Settings, read
from ssi.corpus import Corpus
from ssi.embedding import WITHOUT
from ssi.graph import Lexicon
from ssi.inventory import Inventory
from ssi.numbering import Numbering
from ssi.panel import Panel
from ssi_cli.terminal import Notices
from ssi_cypher import Neo4jGraph, read_corpus
from ssi_loader import Downloads, connect
from ssi_loader.home import cache_folder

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


@dataclass(frozen=True)
class Inputs:
    """The files of annotations, and the options that say how to read them."""

    files: tuple[Path, ...]
    wordnet: str | None
    layer: str | None
    feature: str | None
    from_graph: bool
    name: str

    @contextmanager
    def opened(self) -> Iterator[tuple[Neo4jGraph, Corpus, Panel]]:
        """Files are read before the server is waited for, so that a bad one fails at once."""
        if self.from_graph == bool(self.files):
            raise click.UsageError("Give either FILES or --from-graph.")
        corpus = (
            None if self.from_graph else read(*self.files, layer=self.layer, feature=self.feature)
        )
        with open_graph() as graph:
            corpus = corpus or read_corpus(graph, self.name)
            panel = Panel.of(corpus, inventory(graph, self.wordnet))
            for note in panel.notes:
                Notices().note(note)
            yield graph, corpus, panel

    def decisions_file(self) -> Path:
        """Beside the first input, unless an earlier review left one beside another."""
        paths = self.files or [Path(f"{quote(self.name, safe='')}.graph")]
        beside = [path.resolve().with_suffix(".decisions.sqlite") for path in paths]
        return next((path for path in beside if path.exists()), beside[0])


def settings_for(model: Path | None, cache: bool, **chosen: Any) -> Settings:
    """With the model fetched, if it is needed and the user has named none."""
    settings = Settings(cache=cache_folder() if cache else None, **chosen)
    if settings.method != "combined" or "gloss-similarity" in settings.without:
        return settings
    try:
        return replace(settings, model=model or downloads().sentence_model())
    except ResourceError as error:
        raise ResourceError(f"{error}. `--model FOLDER` names a copy, and {WITHOUT}") from error
