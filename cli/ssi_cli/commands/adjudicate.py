from pathlib import Path
from typing import Any

import click

from ssi.adjudication import Adjudicator
from ssi.formats.reading import read
from ssi.formats.writing import has_chains, write
from ssi.settings import Settings
from ssi.summary import summary
from ssi_cli import options
from ssi_cli.display import show_disputes
from ssi_cli.outputs import check_output
from ssi_cli.session import look_up, open_graph
from ssi_cli.terminal import Notices


@click.command()
@options.inputs
@options.output
@options.method
@options.tuning
def adjudicate(
    files: tuple[Path, ...], wordnet: str | None, output: Path | None, **chosen: Any
) -> None:
    """Settle the disputes between annotators.

    FILES are a corpus and each annotator's answers, or tables that hold both.

    \b
    Examples:
      ssi adjudicate examples/annotations.csv
      ssi adjudicate examples/corpus.xml examples/annotators/*.key.txt -o out.key.txt
    """
    settings = Settings(chains=not output or has_chains(output), **chosen)
    if output:
        check_output(output, [*files, settings.grammar])
    corpus = read(*files)
    with open_graph() as graph:
        result = Adjudicator(look_up(corpus, graph, wordnet), graph, settings).settle_all(Notices())
    if output:
        write(result, output)
    else:
        show_disputes(result)
    for line in summary(result):
        Notices().note(line)
