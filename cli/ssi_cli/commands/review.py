from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, cast

import click

from ssi.engine.beside import is_any_log, logs_beside, opened_log, own_log
from ssi.engine.engine import Engine
from ssi.engine.final import check_final
from ssi.engine.guidance import Guidance
from ssi.evaluation.spot_check import spot_check as checked
from ssi.formats import migrations
from ssi.project.team import Team
from ssi.review.rights import Person
from ssi.review.scope import Scope
from ssi.review.seats import Seat
from ssi.review.session import open_review
from ssi.support.home import login_name
from ssi.support.progress import Silent
from ssi.work.events import REVIEWER
from ssi.work.logs import LogFile, is_log
from ssi_cli import options
from ssi_cli.display import show_disputes
from ssi_cli.guidance_options import guidance_options
from ssi_cli.inputs import Inputs, input_options
from ssi_cli.outputs import deliver, prepare_output
from ssi_cli.serving import serve_pages
from ssi_cli.session import given_options, open_project, settings_for
from ssi_cli.terminal import Notices
from ssi_cypher import Neo4jGraph
from ssi_web import listen

_NOT_LOGS = (".xlsx", ".csv", ".txt")


@click.command()
@input_options
@options.coarse
@guidance_options
@click.option("--reviewer", default=login_name, help="Who decides. Default: your login name.")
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
      ssi review examples/annotations.csv --decisions out.decisions.jsonl --no-browser
    """
    scope = Scope(share or (1, 1), blind or bool(spot_check), spot_check or 0)
    named = _own_log(guidance.decisions, reviewer)
    own = named or (None if inputs.project else _default_log(inputs.paths))
    chains = prepare_output(output, [*inputs.files, *guidance.files, own, chosen["grammar"]], final)
    if share and spot_check:
        Notices().note("A spot check is one sample, so --share has no part in it.")
    with listen(port) as listening, ExitStack() as stack:
        if inputs.project:
            settings = given_options(chosen) | inputs.senses
            project = stack.enter_context(open_project(chosen["cache"], **settings))
            project.reading, log = inputs.reading_given, opened_log(own, Notices()) if own else None
            team = Team(project.folder, partial(project.review, scope, guidance, log))
            seat: Callable[[bool], Seat] = partial(team.host, reviewer)
            engine = cast(Engine[Neo4jGraph], seat(True).ledger.engine)
            project.progress = Silent()
        else:
            assert own
            others = replace(guidance, decisions=[p for p in guidance.decisions if p != own])
            opened = inputs.opened(settings_for(**chosen), True, others)
            engine, _, panel, _ = stack.enter_context(opened)
            log = opened_log(own, Notices())
            guidance = replace(others, decisions=[*others.decisions, own])
            session = open_review(engine, panel, guidance, log, scope)
            host = Seat(session, Person(reviewer, REVIEWER, is_host=True))
            seat = partial(_always, host)
        reader = "ssi adjudicate --decisions" if named else "ssi adjudicate"
        Notices().note(f"Decisions go to {seat(False).ledger.log.name}; `{reader}` reads them.")
        serve_pages(engine, listening, browser, seat)
        with (session := seat(bool(output)).ledger).turn():
            if output:
                result = session.result(chains)
                if final:
                    check_final(result)
                deliver(result, output, show_disputes)
            elif bound := session.sample and checked(session.result(chains=False)):
                Notices().note(str(bound))


def _always(host: Seat, _: bool) -> Seat:
    """Outside a project, the files are read once."""
    return host


def _default_log(inputs: list[Path]) -> Path:
    """Beside the first input, unless an earlier review left one beside another."""
    return next(filter(is_log, logs_beside(inputs)), own_log(inputs[0]))


def _own_log(paths: Sequence[Path], reviewer: str) -> Path | None:
    """The only log given; or among several, a new one or one that this reviewer has written in."""
    for path in paths:
        if is_any_log(path):
            events = LogFile(path).events if is_log(path) else migrations.sqlite_log(path)
            if len(paths) == 1 or not events or any(event.who == reviewer for event in events):
                return path
        # A name like a sheet's is more likely mistyped than meant for a new log.
        elif not (path.exists() and path.stat().st_size) and path.suffix not in _NOT_LOGS:
            return path
    return None
