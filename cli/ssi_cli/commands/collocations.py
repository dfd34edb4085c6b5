from pathlib import Path
from typing import Any

import click

from ssi import InputError, Result, write
from ssi.formats.read.collocations import word_pairs
from ssi.lexicon.base import WORDNET
from ssi.support.wording import counted
from ssi_cli import options
from ssi_cli.display import show_senses
from ssi_cli.outputs import prepare_output
from ssi_cli.session import open_engine, open_graph, settings_for
from ssi_cli.terminal import Notices, show_table
from ssi_loader import connection, loading

_SURE_ENOUGH = 0.6


@click.group()
def collocations() -> None:
    """Map, list and remove collocations. `ssi load --collocations` adds them.

    \b
    Example:
      ssi collocations list
    """


@collocations.command("map")
@click.argument("file", type=options.PATH)
@options.encoding
@options.lexicon
@options.output
@options.method
@options.tuning
def map_(file: Path, encoding: str | None, output: Path | None, **chosen: Any) -> None:
    """Propose senses for pairs of words, and leave the doubtful ones for `ssi review`.

    FILE has two words a line, each with its part of speech if you know it. Here --min-confidence
    is 0.6 unless given.

    \b
    Example:
      ssi collocations map examples/word-pairs.txt -o out.mapped.jsonl
    """
    settings = settings_for(chains=prepare_output(output, [file]), **chosen)
    if "min_confidence" not in settings.given:
        settings = settings.using(min_confidence=_SURE_ENOUGH)
    with open_engine(settings) as engine:
        pairs = word_pairs(file, engine.inventory(), encoding)
        result = engine.disambiguate(pairs)
    if output:
        write(result, output)
    else:
        show_senses(result)
    for line in [*pairs.notes, _summary(result)]:
        Notices().note(line)


def _summary(result: Result) -> str:
    doubtful = {decision.item.sentence.id for decision in result if not decision.senses}
    mapped = len(result.panel.contexts) - len(doubtful)
    return f"Mapped {counted(mapped, 'pair')}; {len(doubtful):,} left for `ssi review`."


@collocations.command("list")
@options.lexicon
def list_(lexicon: str | None) -> None:
    """List the sources of collocations in the graph.

    \b
    Example:
      ssi collocations list
    """
    with open_graph() as graph:
        owner = graph.using(lexicon or WORDNET).synsets_of
        sources = loading.sources(graph.database, owner)
    show_table(["Source", "Pairs"], [(name, f"{n:,}") for name, n in sources])


@collocations.command()
@click.argument("source")
@options.lexicon
def remove(source: str, lexicon: str | None) -> None:
    """Remove one source's collocations. A pair that another source gives too stays.

    \b
    Example:
      ssi collocations remove collocations.tsv
    """
    with open_graph() as graph, connection.load_lock():
        graph = graph.using(lexicon or WORDNET)
        if source not in (known := graph.edition().collocations):
            raise InputError(f"no source '{source}'; the graph has {', '.join(known) or 'none'}")
        loading.store_source(graph.database, source, None, Notices(), graph.synsets_of)
    Notices().note(f"Removed {source}.")
