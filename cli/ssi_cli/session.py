"""What most commands begin with: a graph, and the engine over it."""

import functools
import logging
from collections.abc import Collection, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any, cast

import click

from ssi import Corpus, GraphError, Project, Settings
from ssi.chains.search import Lexicons
from ssi.engine.engine import Engine
from ssi.engine.resources import Resources
from ssi.lexicon.base import NONE
from ssi.project.folder import Folder
from ssi.support.home import cache_folder
from ssi_cli.options import is_default
from ssi_cli.terminal import Notices
from ssi_cypher import Neo4jGraph
from ssi_cypher.database import Database
from ssi_loader import Downloads, connect

logging.getLogger("neo4j").addHandler(logging.NullHandler())  # its failures reach us as errors


class _OnDemand(Neo4jGraph):
    """With no lexicon, a server is started only if a corpus is read from it or written to it."""

    def __init__(self, stack: ExitStack) -> None:
        self._stack = stack

    @cached_property
    def database(self) -> Database:  # type: ignore[override]
        return self._stack.enter_context(connect(Notices(), False)).database


class _WhenAsked:
    """A graph with WordNet in it, which is connected to when it is first used."""

    def __init__(self, stack: ExitStack) -> None:
        self._graph = functools.cache(lambda: stack.enter_context(open_graph()))

    def __getattr__(self, name: str) -> Any:
        return getattr(self._graph(), name)


@contextmanager
def open_graph(loaded: bool = True) -> Iterator[Neo4jGraph]:
    with connect(Notices(), loaded) as graph:
        yield graph


def downloads() -> Downloads:
    return Downloads(progress=Notices())


def project_around() -> Folder | None:
    """The project that the command runs in. It is found once, since reading its logs takes time."""
    found = click.get_current_context().meta
    if "project" not in found:
        found["project"] = Folder.around()
    return cast(Folder | None, found["project"])


def given_options(chosen: Mapping[str, Any]) -> dict[str, Any]:
    """Those of a command's options that the user has not left unset."""
    return {name: chosen[name] for name in chosen if name != "cache" and not is_default(name)}


def settings_for(cache: bool = True, **chosen: Any) -> Settings:
    """The settings that a command's options stand for, over those of the project that it runs in.

    Those that neither gives stay open.
    """
    options = click.get_current_context().params
    project = project_around() if "inventory" in options else None
    settings = (project.settings if project else Settings()).using(**given_options(chosen))
    if "wordnet" not in options:  # it has no option to answer with, and shows 3.0's numbers
        settings = settings.using(wordnet=settings.wordnet or "3.0")
    return settings.using(cache=cache_folder() if cache else None)


@contextmanager
def open_engine(
    settings: Settings | None = None,
    loaded: bool = True,
    corpus: Corpus | None = None,
    previous: Corpus | None = None,
) -> Iterator[Engine[Neo4jGraph]]:
    """Its graph is set to the lexicon that the settings name, if they name one."""
    with ExitStack() as stack:
        engine: Engine[Neo4jGraph] = Engine(
            _OnDemand(stack), settings or settings_for(), Resources(downloads()), Notices()
        )
        engine = engine.inheriting((corpus or Corpus()).stored, 0, previous)
        settings = engine.settings
        if has_lexicon := settings.lexicon != NONE:
            engine = replace(engine, graph=stack.enter_context(open_graph(loaded)))
        # A language chooses a lexicon only once there are no answers to choose it.
        if (
            settings.lexicon
            or settings.inventory
            or "files" not in click.get_current_context().params
        ):
            engine = engine.for_corpus(Corpus())
        if loaded and has_lexicon and "syntagnet" not in _collocations(engine.graph):
            Notices().note(
                "Running without SyntagNet, so there are fewer chains. `ssi load` adds it."
            )
        yield engine


@contextmanager
def engine_on_demand(settings: Settings) -> Iterator[Engine[Lexicons]]:
    """Its server is started only once it is asked something, so a bad file fails at once."""
    with ExitStack() as stack:
        yield Engine(_WhenAsked(stack), settings, Resources(downloads()), Notices())


@contextmanager
def open_project(cache: bool = True, **settings: Any) -> Iterator[Project]:
    """The project that the command runs in. Its server is started only if it is asked something."""
    with ExitStack() as stack:
        folder = cache_folder() if cache else None
        project = Project(Path.cwd(), _WhenAsked(stack), cache=folder, **settings)
        project.resources, project.progress = Resources(downloads()), Notices()
        yield project


def _collocations(graph: Neo4jGraph) -> Collection[str]:
    try:
        return graph.edition().collocations
    except GraphError:  # WordNet may have been unloaded, and the answers be another lexicon's
        return [source for edition in graph.lexicons() for source in edition.collocations]
