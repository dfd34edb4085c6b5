import csv
import json
import os
import re
import signal
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import requests

from ssi_cli.main import run

ROOT = Path(__file__).parent.parent
EXAMPLES = ROOT / "examples"
SSI = Path(sys.executable).with_name("ssi")


class Done(NamedTuple):
    code: int
    out: str
    err: str

    @property
    def json(self):
        assert self.code == 0, self.err
        return json.loads(self.out)


class Cli:
    """`ssi`, in this process."""

    def __init__(self, capsys):
        self.capsys = capsys

    def __call__(self, *arguments):
        self.capsys.readouterr()
        code = run([str(argument) for argument in arguments])
        return Done(code, *self.capsys.readouterr())

    def ok(self, *arguments):
        done = self(*arguments)
        assert done.code == 0, done.err
        return done

    def error(self, *arguments, code=2):
        """The one message of a command that must fail."""
        done = self(*arguments)
        assert (done.code, done.out) == (code, ""), done
        [message] = [line for line in done.err.splitlines() if line.startswith("Error")]
        return message

    def records(self, *arguments):
        self.ok(*arguments, "-o", "records.jsonl")
        lines = Path("records.jsonl").read_text().splitlines()
        return {record["item"]: record for record in map(json.loads, lines)}


class Process(subprocess.Popen):
    def finish(self, stdin=None, seconds=600):
        try:
            out, err = self.communicate(stdin, timeout=seconds)
        finally:
            self.kill()
        return Done(self.returncode, out, err)


def spawn(*arguments, cwd=ROOT, **env):
    """`ssi`, as a process of its own."""
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    env = os.environ | {name: str(value) for name, value in env.items()}
    # A background job ignores Ctrl-C, and would hand that down.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    return Process([SSI, *map(str, arguments)], cwd=cwd, env=env, text=True, **pipes)


def wait_for(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not (met := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.05)
    return met


def fresh_home(folder):
    """A home of its own that shares the session's downloads."""
    folder.mkdir(exist_ok=True)
    (folder / "downloads").symlink_to(Path(os.environ["SSI_HOME"], "downloads"))
    return folder


@contextmanager
def closed_port():
    """A port that is ours, and refuses every connection."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield held.getsockname()[1]


def wipe(graph):
    """Delete SSI's nodes, and those that tests have made to stand for someone else's."""
    graph.database.write(
        "MATCH (n) WHERE n.made_by_test OR any(l IN labels(n) WHERE l STARTS WITH 'Ssi') "
        "DETACH DELETE n"
    )


def dump(graph):
    """Everything in the database, in a form to compare."""
    nodes = graph.database.read("MATCH (n) RETURN labels(n), properties(n)")
    edges = graph.database.read(
        "MATCH (a)-[r]->(b) RETURN properties(a), type(r), properties(r), properties(b)"
    )
    return sorted(json.dumps(row, sort_keys=True) for row in nodes + edges)


def write_csv(path, rows, **dialect):
    with Path(path).open("w", newline="") as file:
        csv.writer(file, **dialect).writerows(rows)
    return Path(path)


def table(path, *sentences):
    """A long table. A sentence is its text, and for each noun what each annotator answered."""
    rows = [["item", "text", "lemma", "pos", "annotator", "sense"]]
    for number, (text, words) in enumerate(sentences, start=1):
        for lemma, answers in words.items():
            item = lemma if len(sentences) == 1 else f"{lemma}{number}"
            rows += [[item, text, lemma, "n", "abcdefg"[k], s] for k, s in enumerate(answers)]
    return write_csv(path, rows)


class Site:
    """`ssi review` or `ssi serve`, as a process, and its routes."""

    def __init__(self, *arguments):
        self.process = spawn(*arguments, "--no-browser", cwd=Path.cwd())
        said = ""
        while not (found := re.search(r"Serving at (\S+)", said)):
            line = self.process.stderr.readline()
            assert line, said
            said += line
        self.url = found[1]
        self.http = requests.Session()
        self.http.trust_env = False

    @staticmethod
    def failure(*arguments):
        done = spawn(*arguments, "--no-browser", cwd=Path.cwd()).finish()
        assert done.code
        return done.err

    def send(self, route, **body):
        return self.http.post(f"{self.url}api/{route}", json=body)

    def post(self, route, **body):
        response = self.send(route, **body)
        assert response.ok, response.text
        return response.json()

    def get(self, route, **query):
        response = self.http.get(f"{self.url}api/{route}", params=query)
        assert response.ok, response.text
        return response.json()

    def kill(self):
        self.process.kill()
        self.process.communicate()
