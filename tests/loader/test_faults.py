"""Real processes, killed and starved. Their WordNet is a made-up one, in Princeton's format."""

import http.server
import os
import shutil
import signal
import socket
import subprocess
import sys
import threading
import zipfile
from contextlib import contextmanager
from dataclasses import replace

import psutil
import pytest

import wordnets
from helpers import SSI, dump, fresh_home, spawn, wait_for, write_csv
from ssi.support.downloads import unzip
from ssi.support.progress import Silent
from ssi_cypher import Neo4jGraph
from ssi_loader import Downloads, LocalServer
from ssi_loader.connection import open_driver
from ssi_loader.server.local import NEO4J_VERSION
from ssi_loader.sources.wordnet import read_wordnet

resource = pytest.importorskip("resource", reason="needs POSIX signals and limits")
pytestmark = pytest.mark.slow
WORDS = 2000
RUN = ["adjudicate", "t.csv", "--method", "sum", "--wordnet", "3.0", "--no-cache"]


def write_wordnet(folder):
    """Each word has two senses, and the first is a kind of the next word's first."""
    width = 80
    data, index, senses = [], [], []
    for k in range(WORDS):
        offsets = [f"{(2 * k + n) * width:08}" for n in (0, 1)]
        pointers = [f"001 @ {2 * (k + 1) % (2 * WORDS) * width:08} n 0000", "000"]
        for n, offset in enumerate(offsets):
            data.append(f"{offset} 00 n 01 w{k} {n} {pointers[n]} | a thing".ljust(width - 1))
            senses.append(f"w{k}%1:00:0{n}:: {offset} {n + 1} 0")
        index.append(f"w{k} n 2 0 2 0 {' '.join(offsets)}")
    parts = ["noun", "verb", "adj", "adv"]
    files = {
        name: [] for part in parts for name in (f"data.{part}", f"index.{part}", f"{part}.exc")
    }
    files |= {
        "data.noun": data,
        "index.noun": index,
        "index.sense": senses,
        "lexnames": ["00 noun.Tops 1"],
    }
    (folder / "nltk_data" / "corpora").mkdir(parents=True)
    with zipfile.ZipFile(folder / "nltk_data" / "corpora" / "wordnet.zip", "w") as archive:
        for name, lines in files.items():
            archive.writestr(f"wordnet/{name}", "".join(f"{line}\n" for line in lines))


class Place:
    """A home with a space in its name, and a corpus whose right answers are known."""

    def __init__(self, folder, shared_downloads=True):
        self.folder, self.home = folder, folder / "a home"
        if shared_downloads:
            fresh_home(self.home)
        write_wordnet(folder)
        self.server = LocalServer(self.home)
        self.env = {"SSI_HOME": self.home, "SSI_DATA": folder}
        rows = [["item", "text", "lemma", "pos", "a", "b"]]
        for k in range(WORDS - 1):
            text = f"w{k} w{k + 1}"
            rows += [[f"{k}a", text, f"w{k}", "n", 2, 1], [f"{k}b", text, f"w{k + 1}", "n", 1, 1]]
        write_csv(folder / "t.csv", rows)

    def spawn(self, *arguments, **env):
        return spawn(*arguments, cwd=self.folder, **self.env | env)

    def until(self, said, *arguments):
        """A command, at the moment when it says this."""
        process = self.spawn(*arguments)
        assert any(said in line for line in process.stderr)
        return process

    def assert_right(self, name="out.key.txt"):
        keys = [f"{k}{x} w{k + d}%1:00:00::" for k in range(WORDS - 1) for d, x in enumerate("ab")]
        assert (self.folder / name).read_text().splitlines() == keys

    def assert_next_run_succeeds(self, *options):
        done = self.spawn(*RUN, "-o", "out.key.txt", *options).finish()
        assert done.code == 0, done.err
        self.assert_right()
        (self.folder / "out.key.txt").unlink()


def kill(process):
    process.kill()
    assert process.finish().code == -signal.SIGKILL


@pytest.fixture
def new(tmp_path):
    place = Place(tmp_path)
    yield place
    place.server.stop()


@pytest.fixture(scope="module")
def used(tmp_path_factory):
    """Four first runs at once."""
    place = Place(tmp_path_factory.mktemp("used"))
    runs = [place.spawn(*RUN, "-o", f"{k}.key.txt") for k in range(4)]
    place.first_runs = [run.finish() for run in runs]
    yield place
    place.server.stop()


@contextmanager
def mirror():
    """The jars that the session has fetched, served well or badly."""
    jars = {path.name: path for path in Downloads().neo4j(NEO4J_VERSION)}

    class Handler(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            *group, _, _, name = self.path.strip("/").split("/")
            content = jars[".".join([*group, name])].read_bytes()
            self.send_response(200)
            self.send_header("Content-Length", str(len(content)))
            self.end_headers()
            if server.mode == "stalling":
                self.wfile.write(content[: len(content) // 2])
                server.stalled.set()
                self.rfile.read()
            else:
                self.wfile.write(content[::-1] if server.mode == "damaging" else content)

        def log_message(self, *_):
            pass

    server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    server.stalled, server.handle_error = threading.Event(), lambda *_: None
    threading.Thread(target=server.serve_forever, daemon=True).start()
    yield server
    server.shutdown()


def test_a_first_run_killed_at_each_stage_is_finished_by_the_next(tmp_path):
    place = Place(tmp_path, shared_downloads=False)
    try:
        with mirror() as served:
            place.env["SSI_MAVEN_URL"] = f"http://127.0.0.1:{served.server_port}"
            served.mode = "stalling"
            downloading = place.spawn(*RUN)
            assert served.stalled.wait(60)
            kill(downloading)
            served.mode = "damaging"
            done = place.spawn(*RUN).finish()
            assert (done.code, "is damaged" in done.err, "Traceback" in done.err) == (
                1,
                True,
                False,
            )
            assert not list(place.home.rglob("*.jar"))
            served.mode = "well"
            importing = place.spawn(*RUN)
            wait_for(lambda: list(place.server.folder.glob(".*.part/links.csv")))
            importers = psutil.Process(importing.pid).children()
            kill(importing)
            psutil.wait_procs(importers)
            starting = place.spawn(*RUN)
            first_server = wait_for(place.server.process)
            kill(starting)
        assert not list(place.home.rglob(".*.part"))
        place.server.start(on_demand=True)
        login = dict(zip(["NEO4J_USERNAME", "NEO4J_PASSWORD"], place.server.auth, strict=True))
        as_own = place.spawn("senses", "w1", NEO4J_URI=place.server.status().uri, **login).finish()
        assert "incomplete" in as_own.err
        place.assert_next_run_succeeds()
        assert place.server.process() == first_server
    finally:
        place.server.stop()


def test_four_first_runs_share_one_server_and_one_load(used):
    said = "".join(run.err for run in used.first_runs)
    assert (said.count("Started Neo4j"), said.count("Loading WordNet")) == (1, 1), said
    for k in range(4):
        used.assert_right(f"{k}.key.txt")


def test_the_password_is_in_its_file_alone(used):
    password = used.server.auth[1]
    process = used.server.process()
    assert password not in str([process.cmdline(), process.environ(), used.first_runs])
    files = (
        path
        for path in used.server.folder.rglob("*")
        if path.is_file() and "data" not in path.parts
    )
    assert [path.name for path in files if password.encode() in path.read_bytes()] == ["password"]


def test_a_run_killed_while_deciding_or_writing_back(used):
    kill(used.until("Deciding", *RUN, "-o", "out.key.txt"))
    assert not (used.folder / "out.key.txt").exists()
    writing = used.until("Writing back", *RUN, "--write-back")
    with open_driver(used.server.status().uri, used.server.auth) as driver:

        def count(label):
            return driver.execute_query(f"MATCH (n:{label}) RETURN count(n)").records[0][0]

        wait_for(lambda: count("SsiToken"))
        kill(writing)
        assert (
            "cut short" in used.spawn("adjudicate", "--from-graph", "--method", "sum").finish().err
        )
        used.assert_next_run_succeeds("--write-back")
        assert [count(n) / (WORDS - 1) for n in ("SsiToken", "SsiAnnotation", "SsiDecision")] == [
            2,
            4,
            2,
        ]


def test_a_server_killed_during_a_run_and_a_lookalike_left_alone(used):
    server = used.server.process()
    running = used.until("Deciding", *RUN, "-o", "out.key.txt")
    server.kill()
    done = running.finish()
    assert (done.code, done.err.count("\n"), "cannot reach Neo4j" in done.err) == (1, 1, True)
    # No process id is stored, so none can go stale. Nor does naming our folder make a process ours.
    with subprocess.Popen(
        [sys.executable, "-c", "input()", f"--home-dir={used.server.folder}"], stdin=-1
    ) as other:
        assert "not running" in used.spawn("db", "stop").finish().err
        assert other.poll() is None
        other.communicate(b"\n")
    used.assert_next_run_succeeds()


def test_a_full_disk_leaves_the_old_output(used):
    (output := used.folder / "kept.jsonl").write_text("old")
    done = subprocess.run(
        [SSI, *RUN, "-o", output],
        cwd=used.folder,
        env=os.environ | {name: str(value) for name, value in used.env.items()},
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, 100_000)),
        capture_output=True,
        text=True,
    )
    assert done.stderr.splitlines()[-1] == f"Error: cannot write {output}: File too large"
    assert [path.read_text() for path in used.folder.glob("*kept*")] == ["old"]
    assert not list(used.folder.glob(".*.part"))


def test_declining_syntagnet_outlives_an_unload(used):
    (used.folder / "syntagnet").mkdir()
    pair = "w1%1:00:01:::\n  collocation: ['w2%1:00:01::']\n"
    (used.folder / "syntagnet" / "collocations.yaml").write_text(pair)
    for command in ["load", "--no-syntagnet"], ["unload"]:
        assert used.spawn(*command).finish().code == 0
    assert "Running without SyntagNet" in used.spawn("senses", "w1").finish().err


def test_a_bulk_import_gives_the_graph_that_cypher_does_even_if_that_is_killed(new):
    (new.folder / "syntagnet").mkdir()
    pair = "w1%1:00:01:::\n  collocation: ['w2%1:00:01::']\n"
    (new.folder / "syntagnet" / "collocations.yaml").write_text(pair)
    graphs = []
    for is_bulk in True, False:
        if not is_bulk:
            kill(new.until("Loading WordNet", "load"))
        assert ("a new database" in new.spawn("load").finish().err) == is_bulk
        with open_driver(new.server.status().uri, new.server.auth) as driver:
            graphs.append([row for row in dump(Neo4jGraph(driver)) if "SsiLexicon" not in row])
            graphs.append(replace(Neo4jGraph(driver).edition(), stamp=""))
        assert new.spawn("unload").finish().code == 0
    assert graphs[:2] == graphs[2:]
    assert sum("RELATED_TO" in row for row in graphs[0]) == 2


def test_a_wordnet_for_a_new_home_is_read_before_the_bulk_import(new, monkeypatch):
    monkeypatch.chdir(new.folder)
    assert "no file" in new.spawn("load", "--lexicon", "mistyped.xml").finish().err
    assert new.server.is_new()
    done = new.spawn("load", "--lexicon", wordnets.english()).finish()
    assert (done.code, "a new database" in done.err, "oewn:2030" in done.err) == (0, True, True)


def test_a_taken_port(new):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert (
            f"port {port} is taken" in new.spawn("db", "start", "--ports", port, port).finish().err
        )


def test_an_idle_server_stops_but_never_under_a_client(new, monkeypatch):
    monkeypatch.setenv("SSI_IDLE_MINUTES", "0.01")
    with new.server.client():
        new.server.stop_if_idle(0)
        with pytest.raises(AssertionError, match="in vain"):
            wait_for(lambda: not new.server.process(), seconds=3)
    wait_for(lambda: not new.server.process())


def test_a_server_started_by_hand_stays_and_a_new_version_keeps_its_data(new):
    old = LocalServer(new.home, version="5.26.30")
    old.start()
    new.assert_next_run_succeeds("--write-back")
    for _ in range(2):
        old.stop_if_idle(0)
    assert old.stop()
    done = new.spawn("adjudicate", "--from-graph", "--method", "sum", "-o", "out.key.txt").finish()
    assert new.server.status().version == NEO4J_VERSION, done.err
    new.assert_right()


@pytest.mark.parametrize("command", ["query", "disambiguate"])
def test_ctrl_c_ends_the_run_and_its_queries(wordnet, command):
    hubs = "person-n make-v take-v place-n give-v head-n line-n run-v cut-v country-n city-n " * 3
    slow = {
        "query": [
            "MATCH (a:SsiSynset), (b:SsiSynset) WHERE a.gloss < b.gloss RETURN count(*) AS steps"
        ],
        "disambiguate": [hubs, "--method", "sum", "--no-cache"],
    }

    def running():
        return wordnet.database.read(
            "SHOW TRANSACTIONS YIELD currentQuery AS text "
            "WHERE text CONTAINS 'AS steps' AND NOT text STARTS WITH 'SHOW' RETURN 1"
        )

    process = spawn(command, *slow[command])
    wait_for(running)
    process.send_signal(signal.SIGINT)
    done = process.finish(seconds=60)
    assert (done.code, done.err.split()[-1]) == (130, "Interrupted.")
    wait_for(lambda: not running())


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ([[1, "bank " + "a " * 50_000, "bank", "a", "1"]], "limit of 1,000 words"),
        ([[1, "bank", "bank", k, "1"] for k in range(1001)], "the limit is 1,000"),
    ],
)
def test_input_past_a_limit_is_refused_under_a_cap(graph, tmp_path, rows, message):
    def cap():
        resource.setrlimit(resource.RLIMIT_DATA, (1_500_000_000,) * 2)
        resource.setrlimit(resource.RLIMIT_CPU, (30, 30))

    path = write_csv(tmp_path / "t.csv", [["item", "text", "lemma", "annotator", "sense"], *rows])
    env = os.environ | graph.login | {"OPENBLAS_NUM_THREADS": "1"}
    command = [SSI, "adjudicate", path, "--method", "sum"]
    done = subprocess.run(command, env=env, preexec_fn=cap, capture_output=True, text=True)
    assert (done.returncode, message in done.stderr) == (2, True)


def test_no_file_is_open_when_wordnets_folder_is_deleted(tmp_path, monkeypatch):
    write_wordnet(tmp_path)
    delete, held = shutil.rmtree, []

    def watched(folder, **options):
        held.append([f.path for f in psutil.Process().open_files() if f.path.startswith(folder)])
        delete(folder, **options)

    monkeypatch.setattr(shutil, "rmtree", watched)
    read_wordnet(unzip(tmp_path / "nltk_data" / "corpora" / "wordnet.zip"), Silent())
    assert held == [[]]
