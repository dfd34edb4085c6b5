from pathlib import Path
from typing import Any

import click

from ssi.evaluation import scoring
from ssi.support.wording import counted, some
from ssi_cli import options
from ssi_cli.session import engine_on_demand, settings_for
from ssi_cli.terminal import Notices, show_json


@click.command()
@click.argument("gold", type=options.PATH)
@click.argument("answers", type=options.PATH)
@options.as_json
@options.wordnet
@options.encoding
@options.senses
@options.coarse
def score(gold: Path, answers: Path, as_json: bool, encoding: str | None, **chosen: Any) -> None:
    """Give the precision, recall and F1 of answers against gold.

    An answer is right when its synset is one of gold's.

    \b
    Example:
      ssi score examples/gold.key.txt examples/annotators/a.key.txt
    """
    with engine_on_demand(settings_for(**chosen)) as engine:  # a result may need no server
        right, given, inventory = engine.to_score(gold, answers, encoding)
        tally = scoring.score(right, given, inventory)
    if strays := [item for item in given if item not in right]:
        Notices().note(f"Not scored: {counted(len(strays), 'answer')} without gold: {some(strays)}")
    if as_json:
        show_json(tally.as_json())
    else:
        click.echo(
            f"precision {tally.precision:.1f}  recall {tally.recall:.1f}  F1 {tally.f1:.1f}  "
            f"({tally.answered:,} of {counted(tally.items, 'item')} answered)"
        )
