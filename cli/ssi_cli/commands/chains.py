from itertools import product
from typing import Any

import click
import msgspec

from ssi.corpus.records import ChainRecord
from ssi.support.wording import counted
from ssi_cli import options
from ssi_cli.session import open_engine, settings_for
from ssi_cli.terminal import Notices, show_json


@click.command()
@click.argument("a")
@click.argument("b")
@options.senses
@options.knowledge
@options.as_json
@click.option("--cypher", is_flag=True, help="Print only a query that returns one path a chain.")
@options.wordnet
def chains(a: str, b: str, as_json: bool, cypher: bool, **chosen: Any) -> None:
    """List every chain between two senses, shortest first.

    \b
    Examples:
      ssi chains 'frame%1:06:01::' 'motor_vehicle#n#1' --max-length 2
      ssi chains 'basil#n#1' 'leaf#n#1' --cypher | ssi query -
    """
    with open_engine(settings_for(method="paper", **chosen)) as engine:
        engine = engine.as_shown().for_names([a, b])
        inventory = engine.inventory()
        engine.check_names(inventory.edition)
        grammar = engine.settings.grammar_for(inventory.edition)
        if cypher:
            first, last = map(inventory.known_sense, (a, b))
            click.echo(engine.graph.cypher(product(first.synsets, last.synsets), grammar))
            return
        found = engine.find_chains(a, b, grammar)
    if as_json:
        show_json(msgspec.to_builtins(list(map(ChainRecord.of, found))))
        return
    for chain in found:
        click.echo(f"{chain.length}  {chain}")
    Notices().note(f"{counted(len(found), 'chain')} under {grammar.name}.")
