import click

from ssi_cli.session import downloads, open_graph
from ssi_cli.terminal import show_table
from ssi_loader import connection, loading


@click.command()
@click.option(
    "--syntagnet/--no-syntagnet",
    default=True,
    help="SyntagNet is for non-commercial use. --no-syntagnet leaves it out, or takes it out.",
)
def load(syntagnet: bool) -> None:
    """Put WordNet and its collocations into Neo4j.

    The local server is loaded on demand; one named by NEO4J_URI only by this command. What is
    there already is left as it is.

    \b
    Example:
      ssi load
    """
    with open_graph(loaded=False) as graph, connection.load_lock():
        loading.load(graph.database, downloads(), syntagnet)
        show_table(
            ["Stored", "Count"], [(what, f"{n:,}") for what, n in loading.counts(graph.database)]
        )
