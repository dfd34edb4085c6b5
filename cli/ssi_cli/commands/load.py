import sys
from dataclasses import replace
from functools import cache, partial
from pathlib import Path

import click

from ssi.engine import preparing
from ssi.formats.read.collocations import sense_pairs
from ssi.lexicon.base import WORDNET
from ssi.support.errors import ResourceError
from ssi.support.files import read_bytes
from ssi_cli import options
from ssi_cli.session import downloads, open_engine, settings_for
from ssi_cli.terminal import Notices, show_table
from ssi_cypher import Neo4jGraph
from ssi_cypher.lexicon_state import added_lexicons
from ssi_loader import connection, loading, own_server, store
from ssi_loader.adding import Wordnets, finish_loads
from ssi_loader.bulk import fill_if_new
from ssi_loader.capacity import size_warning
from ssi_loader.listing import remember_lexicons
from ssi_loader.server.local import LocalServer


@click.command()
@click.option(
    "--syntagnet/--no-syntagnet",
    default=True,
    help="SyntagNet is for non-commercial use. --no-syntagnet leaves it out, or takes it out.",
)
@click.option(
    "--lexicon",
    metavar="FILE|ID:VERSION",
    help="Add a wordnet in WN-LMF: a file, or one that the wn library fetches, such as oewn:2025.",
)
@click.option("--collocations", type=options.PATH, help="Add pairs of senses, two to a line.")
@click.option("--source", help="Their name, by default the file's. It replaces a source so named.")
@click.option(
    "--refresh", is_flag=True, help="After edits by hand: recount degrees, drop the cache."
)
@click.option(
    "--prepare/--no-prepare",
    default=True,
    envvar="SSI_PREPARE",
    help="Let the sentence model read the lexicon now, which takes minutes and speeds every run.",
)
@options.wordnet
@options.encoding
def load(
    syntagnet: bool,
    lexicon: str | None,
    collocations: Path | None,
    source: str | None,
    refresh: bool,
    prepare: bool,
    wordnet: str | None,
    encoding: str | None,
) -> None:
    """Put WordNet, other wordnets and collocations into Neo4j.

    The local server is loaded on demand; one named by NEO4J_URI only by this command. What is
    there already is left as it is.

    \b
    Examples:
      ssi load
      ssi load --collocations examples/collocations.tsv
    """
    if collocations:
        read_bytes(collocations)
        source = loading.source_name(source, collocations)
    elif source:
        raise click.UsageError("--source names the pairs of --collocations.")
    # Only a plain `ssi load` goes back on an earlier --no-syntagnet.
    keeps_choice = (collocations or refresh or lexicon) and options.is_default("syntagnet")
    fetched = downloads()
    # A wordnet is read before anything is written, so that a bad one leaves the graph as it was.
    read = cache(partial(Wordnets, downloader=fetched))
    if not own_server() and LocalServer().is_new():
        if lexicon and lexicon != WORDNET:
            read(lexicon)
        fill_if_new(fetched, declined_syntagnet=not syntagnet)
    with open_engine(settings_for(wordnet=wordnet), loaded=False) as engine, connection.load_lock():
        graph = engine.graph
        if warning := size_warning(graph.database):
            Notices().note(warning)
            if sys.stdin.isatty():
                click.confirm("Load it all the same?", abort=True, err=True)
        wordnets = read(lexicon) if lexicon and not _is_there(lexicon, graph) else None
        loading.load(graph.database, fetched, None if keeps_choice else syntagnet)
        if wordnets:
            wordnets.add_to(graph.database)
        finish_loads(graph.database, fetched)
        graph = graph.using(wordnets.ids[0] if wordnets else lexicon or WORDNET)
        if collocations and source:
            inventory = replace(engine, graph=graph).inventory()
            pairs = sense_pairs(collocations, inventory, Notices(), encoding)
            if source in graph.edition().collocations:
                Notices().note(f"These pairs take the place of those loaded before as {source}.")
            loading.store_source(graph.database, source, pairs, Notices(), graph.synsets_of)
        if refresh:
            store.refresh_degrees(graph.database, graph.synsets_of, edited=True)
        remember_lexicons(graph)
        counts = [(what, f"{n:,}") for what, n in loading.counts(graph.database, graph.lexicon)]
        show_table(["Stored", "Count"], counts, graph.lexicon)
        if graph.lexicon:
            edition = graph.edition()
            Notices().note(
                f"{edition.label} is under {edition.licence}. Choose it with --lexicon {edition.id}."
            )
    if prepare and not (collocations or refresh):
        _prepare(graph.lexicon or WORDNET)


def _prepare(lexicon: str) -> None:
    """Outside the lock, for other commands can run meanwhile. Without it, they only run slower."""
    with open_engine(settings_for(lexicon=lexicon)) as engine:
        graph, language = engine.graph.using(lexicon), engine.inventory().language
        try:
            model = engine.resources.sentence_model(language, engine.settings)
        except ResourceError as error:
            Notices().note(f"The lexicon is loaded, but not prepared: {error}.")
            return
        preparing.prepare(graph, graph.ambiguous_lemmas(), model, Notices())


def _is_there(lexicon: str, graph: Neo4jGraph) -> bool:
    """Whether it names a loaded lexicon, and no file."""
    whole = [id_ for id_, added in added_lexicons(graph.database).items() if added.whole]
    names = [WORDNET, *whole, *(id_.rpartition(":")[0] for id_ in whole)]
    return lexicon in names and not Path(lexicon).is_file()
