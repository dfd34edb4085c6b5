from pathlib import Path
from typing import Any

import click

from ssi import read
from ssi.adjudication import Adjudicator
from ssi_cli import options
from ssi_cli.display import show_disputes
from ssi_cli.outputs import deliver, prepare_output
from ssi_cli.session import lessons_from, look_up, open_graph, settings_for
from ssi_cli.terminal import Notices


@click.command()
@options.inputs
@options.output
@options.method
@options.learn_from
@options.tuning
def adjudicate(
    files: tuple[Path, ...],
    wordnet: str | None,
    output: Path | None,
    learn_from: Path | None,
    **chosen: Any,
) -> None:
    """Settle the disputes between annotators.

    FILES are a corpus and each annotator's answers, or tables that hold both.

    \b
    Examples:
      ssi adjudicate examples/annotations.csv
      ssi adjudicate examples/corpus.xml examples/annotators/*.key.txt -o out.key.txt
    """
    chains = prepare_output(output, [*files, learn_from, chosen["grammar"]])
    corpus = read(*files)
    settings = settings_for(chains=chains, **chosen)
    with open_graph() as graph:
        panel = look_up(corpus, graph, wordnet)
        adjudicator = Adjudicator(panel, graph, settings, lessons=lessons_from(learn_from, panel))
        result = adjudicator.settle_all(Notices())
    deliver(result, output, show_disputes)
