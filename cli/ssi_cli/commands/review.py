import getpass
from pathlib import Path
from typing import Any

import click

from ssi.reviews import ReviewLog
from ssi.rulings import lessons_from
from ssi_cli import options
from ssi_cli.outputs import deliver, prepare_output
from ssi_cli.serving import serve_pages
from ssi_cli.session import Inputs, decisions_file, open_graph, settings_for
from ssi_cli.terminal import Notices
from ssi_web import Desk, listen


@click.command()
@options.inputs
@options.decisions
@click.option("--reviewer", default=getpass.getuser, help="Who decides. Default: your login name.")
@options.web
@options.output
@options.final
@options.method
@options.learn_from
@options.tuning
def review(
    inputs: Inputs,
    decisions: Path | None,
    reviewer: str,
    port: int,
    browser: bool,
    output: Path | None,
    final: bool,
    learn_from: Path | None,
    **chosen: Any,
) -> None:
    """Review the disputes in a browser, least confident first.

    FILES are those of `ssi adjudicate`, or its JSON Lines result. Each decision is saved at once,
    by default beside the first file. An output is written when the review ends.

    \b
    Example:
      ssi review examples/annotations.csv --decisions out.decisions.sqlite --no-browser
    """
    decisions = decisions or decisions_file(inputs.files)
    chains = prepare_output(
        output, [*inputs.files, decisions, learn_from, chosen["grammar"]], final
    )
    corpus = inputs.read()
    settings = settings_for(**chosen)
    with listen(port) as listening, open_graph() as graph:
        panel = inputs.look_up(corpus, graph)
        log = ReviewLog(decisions, create=True)
        lessons = lessons_from(learn_from, panel, Notices()) if learn_from else None
        desk = Desk(panel, graph, settings, log, reviewer, lessons, Notices())
        Notices().note(f"Decisions go to {decisions}; `ssi adjudicate --decisions` reads them.")
        serve_pages(graph, settings, listening, browser, desk)
        if output:
            with desk.lock:
                deliver(desk.result(chains), output, final=final)
