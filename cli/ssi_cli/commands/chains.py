from typing import Any

import click

from ssi import Settings, find_chains
from ssi.text import counted
from ssi_cli import options
from ssi_cli.session import inventory, open_graph
from ssi_cli.terminal import Notices, show_json


@click.command()
@click.argument("a")
@click.argument("b")
@options.knowledge
@options.as_json
@click.option("--cypher", is_flag=True, help="Print only a query that returns one path a chain.")
@options.wordnet
def chains(a: str, b: str, as_json: bool, cypher: bool, wordnet: str | None, **chosen: Any) -> None:
    """List every chain between two senses, shortest first.

    \b
    Examples:
      ssi chains 'frame%1:06:01::' 'motor_vehicle#n#1' --max-length 2
      ssi chains 'basil#n#1' 'leaf#n#1' --cypher | ssi query -
    """
    with open_graph() as graph:
        # Unlike a file, what is typed here follows `ssi senses`, which shows 3.0's numbers.
        first, last = map(inventory(graph, wordnet or "3.0").known_sense, (a, b))
        grammar = Settings(method="paper", **chosen).grammar_for(graph.edition())
        if cypher:
            click.echo(graph.cypher([(first.synset, last.synset)], grammar))
            return
        found = find_chains(first.key, last.key, graph, grammar)
    if as_json:
        show_json([chain.as_json() for chain in found])
        return
    for chain in found:
        click.echo(f"{chain.length}  {chain}")
    Notices().note(f"{counted(len(found), 'chain')} under {grammar.name}.")
