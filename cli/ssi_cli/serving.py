"""Running the web pages until Ctrl-C."""

import socket
import webbrowser
from dataclasses import replace

from ssi import Settings
from ssi.settings import BASELINES, METHODS
from ssi_cli.session import downloads
from ssi_cli.terminal import Notices
from ssi_cypher import Neo4jGraph
from ssi_web import Desk, create_app, serve_forever


def serve_pages(
    graph: Neo4jGraph,
    settings: Settings,
    listening: socket.socket,
    browser: bool,
    desk: Desk | None = None,
) -> None:
    offered = [
        m for m in METHODS if m not in BASELINES and (m != "combined" or settings.method == m)
    ]
    by_method = {m: replace(settings, method=m) for m in [settings.method, *offered]}
    app = create_app(graph, by_method, downloads().cytoscape(), desk)
    address = "http://{}:{}/".format(*listening.getsockname())
    Notices().note(f"Serving at {address} until Ctrl-C.")
    if browser:
        webbrowser.open(address)
    serve_forever(app, listening)
