from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

import click

from ssi import Project
from ssi.engine.engine import Engine
from ssi.project.folder import Folder
from ssi.project.people import People
from ssi.project.team import Team
from ssi.review.scope import Scope
from ssi.support.errors import InputError
from ssi.support.progress import Silent
from ssi.support.wording import counted
from ssi_cli import options
from ssi_cli.serving import serve_pages
from ssi_cli.session import open_engine, project_around, settings_for
from ssi_cli.terminal import Notices
from ssi_cypher import Neo4jGraph
from ssi_web import listen


@click.command()
@options.web
@options.senses
@options.language
@options.tagger
@options.method
@options.tuning
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
def serve(port: int, browser: bool, host: str, **chosen: Any) -> None:
    """Open a page that disambiguates any text, and draws its chains.

    In a project, it also serves everyone who has a link from `ssi invite`.

    \b
    Example:
      ssi serve --no-browser
    """
    settings, folder = settings_for(**chosen), project_around()
    port = port or (People.of(folder.people).port if folder else 0)
    with listen(port, host) as listening, open_engine(settings) as engine:
        engine.check_names(engine.inventory().edition)
        team = _team(folder, engine, listening.getsockname()[1]) if folder else None
        if host not in ("127.0.0.1", "localhost", "::1"):
            Notices().note(f"What goes to {host} is not encrypted. Let only a TLS proxy reach it.")
        # So that the first visitor does not wait for the tagger, the model and the query plans.
        with suppress(InputError):  # another lexicon may have none of these words
            replace(engine, progress=Silent()).disambiguate("She poured champagne from the bottle.")
        serve_pages(engine, listening, browser, team=team)


def _team(folder: Folder, engine: Engine[Neo4jGraph], port: int) -> Team:
    with folder.changing_people() as people:
        if people.invited and not people.url and people.port != port:
            Notices().note(f"The links that were given out name port {people.port}, not {port}.")
        people.port = people.port if people.invited and not people.url else port
    project = Project(folder.root, engine.graph, cache=engine.settings.cache)
    project.resources = engine.resources
    team = Team(folder.root, partial(project.review, Scope(may_annotate=False)))
    if people.invited:
        try:
            team.catch_up()
        except InputError as error:
            Notices().note(f"The team has nothing to work on yet: {error}.")
    invited = counted(len(people.invited), "link")
    Notices().note(f"The team's pages are at {people.address}, for {invited} from `ssi invite`.")
    return team
