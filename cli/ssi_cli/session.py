"""What most commands begin with: a graph, and their input looked up in it."""

import logging
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from ssi import ResourceError, Settings, read
from ssi.corpus import Corpus
from ssi.embedding import WITHOUT
from ssi.graph import Lexicon
from ssi.inventory import Inventory
from ssi.numbering import Numbering
from ssi.panel import Panel
from ssi_cli.terminal import Notices
from ssi_cypher import Neo4jGraph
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

    def read(self) -> Corpus:
        return read(*self.files, layer=self.layer, feature=self.feature)

    def look_up(self, corpus: Corpus, lexicon: Lexicon) -> Panel:
        panel = Panel.of(corpus, inventory(lexicon, self.wordnet))
        for note in panel.notes:
            Notices().note(note)
        return panel


def decisions_file(files: Sequence[Path]) -> Path:
    """Beside the first input, unless an earlier review left one beside another."""
    beside = [path.resolve().with_suffix(".decisions.sqlite") for path in files or [Path("graph")]]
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
