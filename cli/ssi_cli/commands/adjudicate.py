from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import click

from ssi import write
from ssi.engine.final import check_final
from ssi.engine.guidance import Guidance, Input
from ssi.formats.write.tables import View
from ssi.formats.write.writing import TABLES, is_folder, streams
from ssi.review.scope import share_of
from ssi_cli import options
from ssi_cli.display import show_disputes, show_new_disputes
from ssi_cli.guidance_options import guidance_options
from ssi_cli.inputs import Inputs, input_options
from ssi_cli.outputs import deliver, prepare_output, summarise
from ssi_cli.session import given_options, settings_for
from ssi_cli.terminal import Notices
from ssi_cypher.corpora import writeback
from ssi_cypher.corpora.reconciling import adopt_reviews


@click.command()
@input_options
@options.coarse
@options.output
@guidance_options
@options.final
@click.option("--accept-loss", is_flag=True, help="Give up the lines that a log has lost.")
@click.option("--disputes", is_flag=True, help="In a table: only the items that wait for review.")
@click.option("--blind", is_flag=True, help="In a table: nothing of what SSI suggests.")
@options.share
@click.option("--write-back", is_flag=True, help="Store the corpus and its decisions in Neo4j.")
@options.method
@options.trust
@options.judge
@options.tuning
def adjudicate(
    inputs: Inputs,
    output: Path | None,
    guidance: Guidance,
    final: bool,
    accept_loss: bool,
    disputes: bool,
    blind: bool,
    share: tuple[int, int] | None,
    write_back: bool,
    **chosen: Any,
) -> None:
    """Settle the disputes between annotators.

    FILES are a corpus and each annotator's answers, or files that hold both. In a project, give
    none: what is new is settled, result.jsonl is brought up to date, and -o writes a copy.

    \b
    Examples:
      ssi adjudicate examples/annotations.csv
      ssi adjudicate examples/corpus.xml examples/annotators/*.key.txt -o out.key.txt
    """
    if (disputes or blind or share) and not (output and output.suffix.lower() in TABLES):
        raise click.UsageError("--disputes, --blind and --share are for -o with .xlsx or .csv.")
    project = inputs.project
    if project and output and output.resolve() == project.result.resolve():
        output = None
    chains = prepare_output(
        output, [*inputs.files, *guidance.files, chosen["grammar"]], final and not project
    )
    whole = chains or write_back or bool(project)
    senses_only = not (whole or (output and is_folder(output)))
    settings = settings_for(chains=whole, senses_only=senses_only, **chosen)
    guidance = replace(guidance, accepts_loss=accept_loss)
    with inputs.opened(settings, inputs.has_reviews(guidance), guidance) as opened:
        engine, corpus, panel, guidance = opened
        corpus.answers.clear()  # the panel has them now, in a third of the room
        if write_back and inputs.from_graph:
            guidance = replace(guidance, input=Input.GROWING)
        elif write_back:
            adopt_reviews(panel, engine.graph, inputs.name)
        adjudicator = engine.adjudicator(panel, guidance)
        if output and streams(output) and not (final or write_back or project):
            summarise(adjudicator.settle_all(Notices(), partial(write, path=output)))
            return
        result = adjudicator.settle_all(Notices())
        if project:  # with -o, an option is only tried out on that copy
            project.save(result, Notices(), given_options(chosen) | inputs.senses if output else ())
        if final:
            check_final(result)
        if write_back:
            writeback.write_back(result, engine.graph, inputs.name, inputs.from_graph, Notices())
    shown = share_of(result.panel, *share or (1, 1))
    if disputes:  # a flag would tell a blind reviewer of the suggestion
        shown &= {d.item for d in result if (replace(d, flag=None) if blind else d).needs_review}
    show = partial(show_new_disputes, kept=adjudicator.earlier.kept) if project else show_disputes
    deliver(result, output, show, View(shown, blind))
