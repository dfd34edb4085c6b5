import click

from ssi_cli.session import open_graph
from ssi_cli.terminal import Notices
from ssi_loader import connection, unloading


@click.command()
def unload() -> None:
    """Remove the lexicon from Neo4j, and nothing else.

    \b
    Example:
      ssi unload
    """
    with open_graph(loaded=False) as graph, connection.load_lock():
        removed = unloading.unload(graph.database, Notices())
    Notices().note("Removed the lexicon." if removed else "There was no lexicon to remove.")
