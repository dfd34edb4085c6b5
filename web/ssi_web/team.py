"""The pages of a project's team, at `/team/`. Each request carries the secret of its person's link."""

from collections.abc import Collection
from typing import Any

import flask

from ssi import InputError
from ssi.project.people import ANNOTATOR, LEAD, REVIEWER, ROLES, People, Person
from ssi.project.team import Team
from ssi.review.seats import Seat
from ssi_web.annotating import annotating_routes
from ssi_web.fields import field
from ssi_web.overview import overview_of
from ssi_web.review import review_pages

_OPEN = {"static", "drawing_library", "review.page"}
"""They hold nothing of the project."""
_OF_THE_LEAD = {"review.accept", "review.export", "review.bound", "team.overview", "team.twice"}


def roles_for(endpoint: str) -> Collection[str]:
    """A route that is not named here is nobody's."""
    if endpoint in _OF_THE_LEAD:
        return [LEAD]
    by_part = {"review": [REVIEWER, LEAD], "annotating": [ANNOTATOR]}
    return ROLES if endpoint == "team.who" else by_part.get(endpoint.partition(".")[0], [])


def add_team_pages(app: flask.Flask, team: Team) -> None:
    pages = flask.Blueprint("team", __name__)

    @app.before_request
    def admit() -> None:
        """The list is read each time, so that a link ends as soon as it is revoked."""
        request = flask.request
        if request.endpoint is None or request.endpoint in _OPEN:
            return
        flask.g.people = People.of(team.folder)
        secret = request.headers.get("Authorization", "").removeprefix("Bearer ")
        if not (person := flask.g.people.holder_of(secret)):
            flask.abort(
                401, "open the whole link that you were sent. If you did, ask for a new one"
            )
        if person.role not in roles_for(request.endpoint):
            flask.abort(403, f"that is not for the role of {person.role}")
        flask.g.person = person

    def person() -> Person:
        found: Person = flask.g.person
        return found

    def seat() -> Seat:
        """New answers are settled before an export, and when someone asks for the queue."""
        if (endpoint := flask.request.endpoint) == "review.export":
            team.catch_up()
        elif endpoint == "review.rows":
            own = team.seat(person(), flask.g.people)
            is_busy = any(own.is_open(item, False) for item in list(own.session.work[False]))
            team.catch_up(patiently=is_busy and not own.is_lead)
        return team.seat(person(), flask.g.people)

    @pages.get("/api/who")
    def who() -> dict[str, str]:
        return {**person()._asdict(), "guidelines": team.folder.guidelines}

    @pages.get("/api/overview")
    def overview() -> dict[str, Any]:
        session = team.catch_up().session
        with session.turn(person().name):
            return overview_of(session.result(chains=False), flask.g.people.second_opinions)

    @pages.post("/api/twice")
    def twice() -> dict[str, int]:
        if not 0 <= (share := field("share", int)) <= 100:
            raise InputError("a share is between 0 and 100")
        with People.changing(team.folder) as people:
            people.twice = share
        return {"twice": share}

    app.register_blueprint(pages)
    app.register_blueprint(review_pages(seat, is_blind=False))
    app.register_blueprint(annotating_routes(team, lambda: person().name), url_prefix="/tasks")
