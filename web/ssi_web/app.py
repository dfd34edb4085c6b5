"""The application, and the rules that keep it to this machine and to its own pages."""

import logging
import socket
import sys
from collections.abc import Callable, Iterable
from secrets import compare_digest
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment
from wsgiref.util import shift_path_info

import flask
import waitress
from werkzeug.exceptions import Forbidden, HTTPException
from werkzeug.middleware.dispatcher import DispatcherMiddleware

from ssi import GraphError, InputError, ResourceError, SsiError
from ssi.engine.engine import Engine
from ssi.project.people import PATH
from ssi.project.team import Team
from ssi.review.seats import Seat
from ssi.support.errors import StaleError
from ssi_cypher import Neo4jGraph
from ssi_web.access import admit
from ssi_web.online import online_pages
from ssi_web.review import review_pages
from ssi_web.team import add_team_pages

LOOPBACK = "127.0.0.1"
_THREADS = 32
"""So that nobody's answer waits for a thread behind the reviewers' chains."""
_HEADERS = {
    # Cytoscape adds a style element of its own.
    "Content-Security-Policy": "default-src 'self'; style-src 'self' 'unsafe-inline'; "
    "img-src 'self' data:; frame-ancestors 'none'; base-uri 'none'; form-action 'self'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}


def create_app(
    engine: Engine[Neo4jGraph],
    cytoscape: bytes,
    secret: str,
    seat: Callable[[bool], Seat] | None = None,
    team: Team | None = None,
) -> flask.Flask:
    """Every path starts with `secret`, but for a team's. A review is the front page.

    `seat` gives the place of whoever started that review, as a `PlaceOf` does.
    """
    app = _plain_app(cytoscape)
    app.config["TRUSTED_HOSTS"] = [LOOPBACK, "localhost"]
    app.jinja_env.globals["reviewing"] = seat is not None
    app.wsgi_app = _under(secret, app.wsgi_app)  # type: ignore[assignment]
    is_blind = bool(seat and seat(False).ledger.scope.blind)
    if seat:
        pages = review_pages(seat, is_blind)
        pages.before_request(lambda: admit(seat(False).person))
        app.register_blueprint(pages)
    if not is_blind:  # it would give the suggestions away
        app.register_blueprint(online_pages(engine), url_prefix="/disambiguate" if seat else "")
    if team:
        # No other site can send a person's secret, so these need no check of host or origin.
        add_team_pages(of_the_team := _plain_app(cytoscape), team)
        of_the_team.jinja_env.globals["team"] = True
        app.wsgi_app = DispatcherMiddleware(app.wsgi_app, {f"/{PATH}": of_the_team})  # type: ignore[method-assign]

    @app.before_request
    def refuse_other_sites() -> None:
        request = flask.request
        own = f"http://{request.host}"
        foreign = request.headers.get("Sec-Fetch-Site", "none") not in ("same-origin", "none")
        # A link from elsewhere may open a page, which holds no data until it asks for it.
        if request.headers.get("Origin", own) != own or (foreign and "/api/" in request.path):
            flask.abort(403, "only this application's own pages may ask that")

    return app


def _plain_app(cytoscape: bytes) -> flask.Flask:
    app = flask.Flask(__name__)
    app.config["MAX_CONTENT_LENGTH"] = 1_000_000
    app.json.sort_keys = False  # type: ignore[attr-defined]

    @app.get("/cytoscape.js")
    def drawing_library() -> flask.Response:
        return flask.Response(cytoscape, mimetype="text/javascript")

    @app.after_request
    def add_headers(response: flask.Response) -> flask.Response:
        response.headers.update(_HEADERS)
        if response.status_code == 200 and flask.request.path.endswith(".js"):
            response.mimetype = "text/javascript"  # Windows' registry may say text/plain
        return response

    @app.errorhandler(SsiError)
    def explain(error: SsiError) -> tuple[dict[str, str], int]:
        code = (
            409 if isinstance(error, StaleError) else 400 if isinstance(error, InputError) else 503
        )
        if isinstance(error, GraphError) and "cannot reach" in str(error):
            return {"error": "Neo4j is not answering. `ssi db start` starts the local one"}, code
        return {"error": str(error)}, code

    @app.errorhandler(HTTPException)
    def refuse(error: HTTPException) -> tuple[dict[str, Any], int]:
        return {"error": error.description}, error.code or 500

    return app


def _under(secret: str, app: WSGIApplication) -> WSGIApplication:
    """In the path and not in a cookie, which a browser would send to every port of this machine."""
    refusal = Forbidden(
        "Open the whole link that `ssi` printed. It is new each time the command runs."
    )

    def guarded(environ: WSGIEnvironment, start: StartResponse) -> Iterable[bytes]:
        given = shift_path_info(environ) or ""
        return (app if compare_digest(given.encode(), secret.encode()) else refusal)(environ, start)

    return guarded


def listen(port: int, host: str = LOOPBACK) -> socket.socket:
    """Taken before any slow work, so that a port in use is reported at once. 0 takes a free one."""
    try:
        return socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET
        )
    except OSError as error:
        raise ResourceError(
            f"port {port} is taken or not allowed on {host}; choose another with --port"
        ) from error


def serve_forever(app: flask.Flask, listening: socket.socket) -> None:
    """Until Ctrl-C, or SIGTERM."""
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # a page asks for its files at once
    # A save waits this long for Python's lock at each read or write, while a project is being settled.
    sys.setswitchinterval(0.0005)
    waitress.create_server(
        app, sockets=[listening], threads=_THREADS, max_request_body_size=2_000_000
    ).run()
