"""A query that the user wrote."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import neo4j

from ssi.support.errors import InputError
from ssi_cypher.database import Database
from ssi_cypher.lexicon_state import renew_stamp

ROWS_AT_A_TIME = 1_000


@contextmanager
def run_query(
    database: Database, text: str, parameters: Mapping[str, Any], write: bool
) -> Iterator[tuple[list[str], Iterator[list[Any]]]]:
    """The columns, and the rows as plain data as they come. In read mode the server refuses a write."""
    mode = neo4j.WRITE_ACCESS if write else neo4j.READ_ACCESS
    changed = write  # one that is cut short may have committed a part
    try:
        with database.session(mode, ROWS_AT_A_TIME) as session:
            try:
                result = session.run(text, dict(parameters))
                yield list(result.keys()), (list(row.data().values()) for row in result)
                changed = result.consume().counters.contains_updates
            except UnicodeEncodeError as error:
                raise InputError("the query or a parameter has bytes that are no text") from error
            except neo4j.exceptions.ClientError as error:
                if error.code == "Neo.ClientError.Statement.AccessMode":
                    raise InputError(
                        "the query would change the graph; allow it with --write"
                    ) from error
                raise InputError(f"Neo4j refused the query: {error.message}") from error
    finally:
        if changed:
            renew_stamp(database)
