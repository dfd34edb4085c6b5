"""Each route declares the act that it is. One that declares none is nobody's."""

from collections.abc import Callable
from typing import Any, TypeVar

import flask

from ssi.review.rights import Act, Person, why_not

View = TypeVar("View", bound=Callable[..., Any])


def needs(act: Act) -> Callable[[View], View]:
    def declare(view: View) -> View:
        vars(view)["act"] = act
        return view

    return declare


def admit(person: Person) -> None:
    """Refuse the request unless its route is for this person."""
    view = flask.current_app.view_functions[str(flask.request.endpoint)]
    if why := why_not(person, vars(view).get("act")):
        flask.abort(403, why)
    flask.g.person = person
