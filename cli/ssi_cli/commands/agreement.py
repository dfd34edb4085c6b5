import click

from ssi.evaluation import agreement as measures
from ssi_cli import options
from ssi_cli.session import Inputs, open_graph
from ssi_cli.terminal import show_json, show_tables


@click.command()
@options.inputs
@options.as_json
@click.option(
    "--rows", default=10, type=click.IntRange(1), help="The most rows of a table to show."
)
def agreement(inputs: Inputs, as_json: bool, rows: int) -> None:
    """Measure how far the annotators agree.

    \b
    Example:
      ssi agreement examples/annotations.csv
    """
    corpus = inputs.read()
    with open_graph() as graph:
        report = measures.agreement(inputs.look_up(corpus, graph))
    if as_json:
        show_json(report)
    else:
        show_tables(measures.agreement_tables(report, rows))
