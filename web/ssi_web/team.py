"""The pages of a project's team, at `/team/`. Each request carries the secret of its person's link."""

from typing import Any

import flask

from ssi.project.people import People
from ssi.project.team import Team
from ssi.review.desk import Desk
from ssi.review.rights import Act
from ssi.review.seats import Seat
from ssi.support.errors import InputError, SsiError
from ssi.work.events import ANNOTATOR, SHARE_SET, Event, now
from ssi_web.access import admit, needs
from ssi_web.fields import field
from ssi_web.overview import overview_of
from ssi_web.review import review_pages

_OPEN = {"static", "drawing_library", "review.page"}
"""They hold nothing of the project."""


def add_team_pages(app: flask.Flask, team: Team) -> None:
    pages = flask.Blueprint("team", __name__)

    @app.before_request
    def check_link() -> None:
        """The list is read each time, so that a link ends as soon as it is revoked."""
        request = flask.request
        if request.endpoint is None or request.endpoint in _OPEN:
            return
        secret = request.headers.get("Authorization", "").removeprefix("Bearer ")
        if not (person := People.of(team.folder.people).holder_of(secret)):
            flask.abort(
                401, "open the whole link that you were sent. If you did, ask for a new one"
            )
        admit(person)

    def place_of(is_listing: bool) -> Seat | Desk:
        try:
            return team.place_of(flask.g.person, is_listing)
        except SsiError as error:
            if flask.g.person.role != ANNOTATOR:
                raise
            if not team.reading:  # the error may quote another's answer
                raise InputError(
                    "there are no tasks to show yet; ask the project's lead"
                ) from error
            return team.place_of(flask.g.person)

    @pages.get("/api/who")
    @needs(Act.WORK)
    def who() -> dict[str, str]:
        name, role, _ = flask.g.person
        return {"name": name, "role": role, "guidelines": team.folder.guidelines}

    @pages.get("/api/overview")
    @needs(Act.OVERSEE)
    def overview() -> dict[str, Any]:
        with (session := team.catch_up().session).turn():
            return overview_of(session.result(chains=False), session.prospects())

    @pages.post("/api/twice")
    @needs(Act.OVERSEE)
    def second_opinions() -> dict[str, int]:
        if not 0 <= (share := field("share", int)) <= 100:
            raise InputError("a share is between 0 and 100")
        with (log := team.folder.log).step() as step:
            earlier = tuple(event.key for event in log.rules.shares)
            name, role, _ = flask.g.person
            said = Event(SHARE_SET, (), name, now(), role=role, value=str(share))
            step.append(said.but(replaces=earlier))
        return {"twice": share}

    app.register_blueprint(pages)
    app.register_blueprint(review_pages(place_of, is_blind=False))
