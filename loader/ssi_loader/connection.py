"""The Neo4j that the settings name: the user's own if `NEO4J_URI` is set, or else the local one."""

import os
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from pathlib import Path

import neo4j

from ssi.support.errors import GraphError, InputError
from ssi.support.progress import Progress, Silent
from ssi_cypher.database import explained
from ssi_cypher.graph import Neo4jGraph
from ssi_cypher.lexicon_state import LexiconState, lexicon_state
from ssi_loader.bulk import fill_if_new
from ssi_loader.downloads import Downloads
from ssi_loader.loading import load, needs_load
from ssi_loader.server.local import LocalServer

_LOCAL_RETRY_SECONDS = 5
"""A local server that has died does not come back by itself."""


def own_server() -> str | None:
    return os.environ.get("NEO4J_URI") or None


@contextmanager
def connect(progress: Progress | None = None, loaded: bool = True) -> Iterator[Neo4jGraph]:
    """A graph. The local server is started and, if `loaded`, filled; the user's is only read."""
    progress = progress or Silent()
    if uri := own_server():
        password = os.environ.get("NEO4J_PASSWORD")
        auth = (os.environ.get("NEO4J_USERNAME") or "neo4j", password) if password else None
        with _closing(open_driver(uri, auth)) as driver:
            graph = Neo4jGraph(driver, os.environ.get("NEO4J_DATABASE") or None)
            if loaded and not graph.lexicons():
                graph.edition()
            yield graph
        return
    server, downloads = LocalServer(progress=progress), Downloads(progress=progress)
    if loaded:
        fill_if_new(downloads, _declined_file().exists())
    with (
        server.client() as running,
        _closing(open_driver(running.uri, server.auth, _LOCAL_RETRY_SECONDS)) as driver,
    ):
        graph = Neo4jGraph(driver, "neo4j")
        if loaded and needs_load(lexicon_state(graph.database)):
            with load_lock():
                state = lexicon_state(graph.database)
                declined = not state and _declined_file().exists()
                load(graph.database, downloads, False if declined else None)
        yield graph


@contextmanager
def _closing(driver: neo4j.Driver) -> Iterator[neo4j.Driver]:
    try:
        yield driver
    finally:
        # No error or Ctrl-C waits for the workers, so one may still be reading from its connection.
        with suppress(BufferError):
            driver.close()


def remember_choice(state: LexiconState) -> None:
    """Before an unload, so that the next load on demand brings no SyntagNet that was declined."""
    if not own_server():
        _declined_file().unlink(missing_ok=True)
        if state.declined_syntagnet:
            _declined_file().touch()


def _declined_file() -> Path:
    return LocalServer().folder / "no-syntagnet"


def load_lock() -> AbstractContextManager[object]:
    """Held while the local lexicon changes, so that commands started together share one load."""
    return nullcontext() if own_server() else LocalServer().lock("load")


def open_driver(uri: str, auth: tuple[str, str] | None, retry_seconds: float = 30) -> neo4j.Driver:
    """By default a transaction is retried for long enough that a cluster can elect a new leader."""
    if "@" in uri:
        raise InputError("NEO4J_URI must hold no login; set NEO4J_USERNAME and NEO4J_PASSWORD")
    try:
        driver = neo4j.GraphDatabase.driver(
            uri,
            auth=auth,
            connection_timeout=10,
            max_transaction_retry_time=retry_seconds,
            telemetry_disabled=True,
        )
    except (ValueError, neo4j.exceptions.ConfigurationError) as error:
        raise InputError(
            f"NEO4J_URI is '{uri}'; expected one like bolt://localhost:7687"
        ) from error
    try:
        with explained():
            driver.verify_connectivity()
    except (GraphError, ValueError) as error:
        driver.close()
        raise GraphError(f"{uri}: {error}") from error
    return driver
