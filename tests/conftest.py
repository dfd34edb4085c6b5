"""Three graphs: the miniature wordnet in memory, the same on a scratch server, and all of WordNet."""

import os
from contextlib import contextmanager, nullcontext
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

import mini
from helpers import Cli, closed_port, fresh_home, spawn, wipe
from ssi_cypher import Neo4jGraph
from ssi_loader import LocalServer, connect
from ssi_loader.connection import open_driver
from ssi_loader.server.local import NEO4J_VERSION

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=HealthCheck
)
settings.load_profile("seeded")
ENVIRONMENT = dict(os.environ)


def pytest_addoption(parser):
    parser.addoption("--neo4j-version", default=NEO4J_VERSION, help="of the scratch server")
    parser.addoption("--histories", default="0:6", help="the seeds of the random histories to play")
    parser.addoption(
        "--use-neo4j-uri",
        action="store_true",
        help="use NEO4J_URI as the scratch server; every Ssi node in it is deleted",
    )


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if "wordnet" in item.fixturenames and "data" not in item.fixturenames:
            item.add_marker("fresh_clone")
        is_slow = item.get_closest_marker("slow")
        if not (is_slow or {"scratch", "first_run", "data"} & {*item.fixturenames}):
            item.add_marker("quick")


@pytest.fixture(scope="session", autouse=True)
def home(tmp_path_factory):
    """None of the user's settings reach a test, and no test reaches SyntagNet's address."""
    with pytest.MonkeyPatch.context() as patch:
        for name in ENVIRONMENT:
            if name.startswith(("NEO4J_", "SSI_", "OPENAI_")) and name != "SSI_MAVEN_URL":
                patch.delenv(name)
        folder = tmp_path_factory.mktemp("ssi home")
        (folder / "downloads").mkdir()
        patch.setenv("SSI_HOME", str(folder))
        patch.setenv("SSI_PREPARE", "0")  # it takes minutes, and has a test of its own
        with closed_port() as port:
            patch.setenv("SSI_SYNTAGNET_URL", f"http://127.0.0.1:{port}/collocations.yaml")
            yield folder
        LocalServer(folder).stop()


@pytest.fixture(scope="session")
def data():
    if folder := ENVIRONMENT.get("SSI_DATA"):
        return Path(folder).resolve()
    if ENVIRONMENT.get("SSI_REQUIRE_DATA"):
        pytest.fail("SSI_REQUIRE_DATA is set, but SSI_DATA is not")
    pytest.skip("needs the research data: set SSI_DATA (see docs/resources.md)")


@contextmanager
def scratch_server(config, folder):
    version = config.getoption("--neo4j-version")
    if config.getoption("--use-neo4j-uri"):
        user = ENVIRONMENT.get("NEO4J_USERNAME", "neo4j")
        yield ENVIRONMENT["NEO4J_URI"], (user, ENVIRONMENT["NEO4J_PASSWORD"])
    elif docker_answers():
        from testcontainers.community.neo4j import Neo4jContainer

        container = Neo4jContainer(f"neo4j:{version}-community", password=os.urandom(12).hex())
        with container.with_env("NEO4J_dbms_usage__report_enabled", "false"):
            yield container.get_connection_url(), (container.username, container.password)
    else:
        server = LocalServer(folder, version=version)
        try:
            yield server.start().uri, server.auth
        finally:
            server.stop()


def docker_answers():
    import docker

    try:
        return docker.from_env(timeout=3).ping()
    except (docker.errors.DockerException, OSError):
        return False


@pytest.fixture(scope="session")
def scratch(request, tmp_path_factory):
    folder = fresh_home(tmp_path_factory.mktemp("scratch"))
    with scratch_server(request.config, folder) as (uri, auth), open_driver(uri, auth) as driver:
        graph = Neo4jGraph(driver)
        if not request.config.getoption("--neo4j-version").startswith("5."):
            # The other servers run the queries under Cypher 5.
            language = "ALTER DATABASE neo4j SET DEFAULT LANGUAGE CYPHER 25"
            driver.execute_query(language, database_="system")
        graph.login = {"NEO4J_URI": uri, "NEO4J_USERNAME": auth[0], "NEO4J_PASSWORD": auth[1]}
        yield graph
        wipe(graph)


@pytest.fixture
def empty(scratch):
    wipe(scratch)
    return scratch


@pytest.fixture
def graph(scratch, monkeypatch):
    """The miniature wordnet, loaded again if a test has changed it."""
    monkeypatch.setenv("SSI_WORDNET", "3.0")
    return mini.ensure_loaded(scratch)


@pytest.fixture
def memory(monkeypatch):
    """The miniature wordnet, for what runs no Cypher."""
    monkeypatch.setenv("SSI_WORDNET", "3.0")  # the miniature's numbers are not 3.1's
    return mini.in_memory()


@pytest.fixture
def core_cli(memory, monkeypatch, capsys, tmp_path):
    """`ssi`, deciding over `memory`."""
    monkeypatch.setattr("ssi_cli.session.connect", lambda *_: nullcontext(memory))
    monkeypatch.chdir(tmp_path)
    return Cli(capsys)


@pytest.fixture
def cli(scratch, monkeypatch, capsys, tmp_path):
    """`ssi`, with the scratch server as the user's own."""
    for name, value in scratch.login.items():
        monkeypatch.setenv(name, value)
    monkeypatch.setenv("SSI_WORDNET", "3.0")
    monkeypatch.chdir(tmp_path)
    return Cli(capsys)


@pytest.fixture(scope="session")
def first_run():
    """What a new user does first, with no data folder and nothing loaded."""
    return spawn("adjudicate", "examples/annotations.csv").finish()


@pytest.fixture(scope="session")
def wordnet(first_run):
    """The whole of WordNet, with or without SyntagNet."""
    assert first_run.code == 0, first_run.err
    with connect() as graph:
        yield graph


@pytest.fixture(scope="session")
def full(data, wordnet):
    """The whole of WordNet, and SyntagNet."""
    wordnet.added = spawn("load", SSI_DATA=data).finish()
    assert wordnet.added.code == 0, wordnet.added.err
    return wordnet


@pytest.fixture
def real_cli(wordnet, monkeypatch, capsys, tmp_path):
    monkeypatch.chdir(tmp_path)
    return Cli(capsys)
