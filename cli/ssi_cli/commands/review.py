import getpass
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from ssi.engine.beside import logs_beside
from ssi.engine.guidance import Guidance
from ssi.engine.log import ReviewLog, is_review_file
from ssi.evaluation.spot_check import spot_check as checked
from ssi.formats.read.results import as_corpus
from ssi.project.people import check_final_in
from ssi.review.reviewer import Reviewer
from ssi.review.scope import Scope
from ssi.review.session import ReviewSession
from ssi.support.progress import Silent
from ssi_cli import options
from ssi_cli.display import show_disputes
from ssi_cli.guidance_options import guidance_options
from ssi_cli.inputs import Inputs, input_options
from ssi_cli.outputs import deliver, prepare_output, save_in
from ssi_cli.serving import serve_pages
from ssi_cli.session import settings_for
from ssi_cli.terminal import Notices
from ssi_web import listen

_NOT_LOGS = (".xlsx", ".csv", ".jsonl", ".txt")


@click.command()
@input_options
@options.coarse
@guidance_options
@click.option("--reviewer", default=getpass.getuser, help="Who decides. Default: your login name.")
@click.option("--blind", is_flag=True, help="Never show, or send, what SSI suggests.")
@options.share
@click.option(
    "--spot-check",
    type=click.IntRange(1),
    metavar="N",
    help="Review, blind, N more items drawn at random from all that no one has reviewed.",
)
@options.web
@options.output
@options.final
@options.method
@options.trust
@options.judge
@options.tuning
def review(
    inputs: Inputs,
    guidance: Guidance,
    reviewer: str,
    blind: bool,
    share: tuple[int, int] | None,
    spot_check: int | None,
    port: int,
    browser: bool,
    output: Path | None,
    final: bool,
    **chosen: Any,
) -> None:
    """Review the disputes in a browser, least confident first.

    FILES are those of `ssi adjudicate`, its result, or a .txt file of plain text. Each decision is
    saved at once, by default beside the first file. An output is written when the review ends.

    \b
    Example:
      ssi review examples/annotations.csv --decisions out.decisions.sqlite --no-browser
    """
    own = _own_log(guidance.decisions, reviewer) or inputs.decisions_file()
    chains = prepare_output(output, [*inputs.files, *guidance.files, own, chosen["grammar"]], final)
    with (
        listen(port) as listening,
        inputs.opened(settings_for(**chosen), True, guidance) as (engine, _, panel, guidance),
    ):
        if project := inputs.project:  # what the reviewer sees is what the project's result holds
            settled = engine.adjudicator(panel, guidance).settle_all(Notices())
            save_in(project, settled, guidance, is_copied=True)
            guidance = replace(guidance, previous=as_corpus(settled))
            engine = replace(engine, progress=Silent())
        deciding = engine.using(chains=False)
        if len(panel.annotators) < 2 and not engine.settings.audited:
            deciding = deciding.using(all_senses=True)
        adjudicator = deciding.adjudicator(panel, replace(guidance, own_log=own))
        is_settled = project and adjudicator.settings.all_senses == settled.made_by.all_senses
        session = ReviewSession(
            adjudicator,
            Reviewer(reviewer, ReviewLog(own, create=True), adjudicator.panel, Notices()),
            Scope(share or (1, 1), blind or bool(spot_check), spot_check or 0),
            Silent() if is_settled else Notices(),
        )
        if share and spot_check:
            Notices().note("A spot check is one sample, so --share has no part in it.")
        is_taken = own in logs_beside(inputs.paths) or (project and own == project.log)
        reader = "ssi adjudicate" if is_taken else "ssi adjudicate --decisions"
        Notices().note(f"Decisions go to {own}; `{reader}` reads them.")
        serve_pages(engine, listening, browser, session)
        with session.lock:
            session.reviewer.refresh()
            if output:
                result = session.result(chains)
                if final:
                    check_final_in(project, result)
                deliver(result, output, show_disputes)
            elif bound := session.sample and checked(session.result(chains=False)):
                Notices().note(str(bound))


def _own_log(paths: Sequence[Path], reviewer: str) -> Path | None:
    """The only log given; or among several, a new one or one that this reviewer has written in."""
    for path in paths:
        if is_review_file(path):
            threads = ReviewLog(path).threads.values()
            authors = {event.who for thread in threads for event in thread.events}
            if len(paths) == 1 or reviewer in authors or not authors:
                return path
        # A name like a result's is more likely mistyped than meant for a new log.
        elif not (path.exists() and path.stat().st_size) and path.suffix not in _NOT_LOGS:
            return path
    return None
