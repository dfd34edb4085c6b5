"""Running the web pages until Ctrl-C."""

import secrets
import socket
import tempfile
import webbrowser
from collections.abc import Callable
from pathlib import Path

from ssi.engine.engine import Engine
from ssi.project.team import Team
from ssi.review.seats import Seat
from ssi_cli.memory import keep_what_was_read
from ssi_cli.session import downloads
from ssi_cli.terminal import Notices
from ssi_cypher import Neo4jGraph
from ssi_web import create_app, serve_forever


def serve_pages(
    engine: Engine[Neo4jGraph],
    listening: socket.socket,
    browser: bool,
    seat: Callable[[bool], Seat] | None = None,
    team: Team | None = None,
) -> None:
    keep_what_was_read()
    secret = secrets.token_hex(16)
    app = create_app(engine, downloads().cytoscape(), secret, seat, team)
    host, port, *_ = listening.getsockname()
    if host not in ("127.0.0.1", "0.0.0.0"):  # the other pages answer on loopback alone
        Notices().note(f"Serving only the team's pages on {host}, until Ctrl-C.")
        serve_forever(app, listening)
        return
    address = f"http://127.0.0.1:{port}/{secret}/"
    Notices().note(f"Serving at {address} until Ctrl-C. Whoever has this link can use the page.")
    with tempfile.TemporaryDirectory() as private:
        if browser:  # through a file, since other accounts can read a program's arguments
            page = Path(private, "ssi.html")
            page.write_text(f'<meta http-equiv="refresh" content="0; url={address}">')
            webbrowser.open(page.as_uri())
        serve_forever(app, listening)
