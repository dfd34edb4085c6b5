"""A copy of a project, with its commands, its team's routes and its git."""

import csv
import json
import os
import signal
import subprocess
import sys
import warnings
from contextlib import chdir
from functools import partial
from itertools import count
from pathlib import Path

import ssi
from helpers import write_csv
from mini import KEY
from spreadsheets import program
from ssi.project.team import Team
from ssi.review.scope import Scope
from ssi.support.home import cache_folder
from ssi_web import create_app

PEOPLE = {
    "ann": "annotator",
    "bob": "annotator",
    "kim": "reviewer",
    "lee": "reviewer",
    "lou": "lead",
}
MEANINGS = {
    "land": ("sloping land beside a river", KEY["shore"]),
    "money": ("somewhere that keeps money", KEY["lender"]),
    "row": ("a line of switches", KEY["row"]),
    "firm": ("a lending business", KEY["lender"]),
    "building": ("the house of such a business", ""),
}
GIT = {
    "GIT_CONFIG_GLOBAL": os.devnull,
    "GIT_CONFIG_NOSYSTEM": "1",
    "GIT_CONFIG_PARAMETERS": "'user.name=test' 'user.email=test@example.org' 'pull.rebase=false'",
}


class Copy:
    def __init__(self, cli, graph, root):
        self.cli, self.graph, self.root = cli, graph, Path(root).resolve()
        self.secrets = {}
        for name in PEOPLE:
            self.invite(name)
        self.restart()

    @classmethod
    def made(cls, cli, graph, root, *meanings):
        """A new project. With `meanings`, those are its own senses of `bank`, numbered from 1."""
        cli.ok("init", root)
        settings = 'without = ["gloss-similarity"]\n' + 'inventory = "senses.csv"\n' * bool(
            meanings
        )
        Path(root, "ssi.toml").write_text(settings)
        if meanings:
            write_senses(root, meanings)
        return cls(cli, graph, root)

    def __call__(self, *arguments):
        with chdir(self.root):
            return self.cli(*arguments)

    def ok(self, *arguments):
        with chdir(self.root):
            return self.cli.ok(*arguments)

    def error(self, *arguments):
        with chdir(self.root):
            return self.cli.error(*arguments)

    def invite(self, name):
        self.secrets[name] = (
            self.ok("invite", name, "--role", PEOPLE[name]).out.split("=")[1].strip()
        )

    def deal(self, text, *options, name="a.txt"):
        """Give ann and bob each `bank` of a text. It gives the batch's folder."""
        before = set(self.root.glob("annotations/*"))
        (file := self.root.parent / name).write_text(text)
        self.ok("tasks", file, "--annotators", "ann,bob", "--words", "bank", *options)
        [batch] = set(self.root.glob("annotations/*")) - before
        return batch

    def status(self):
        return self("status", "--json").json

    def settled(self):
        self.ok("adjudicate")
        return by_item((self.root / "result.jsonl").read_text())

    def released(self, *options):
        """The keys by item, and the rows of `answers.csv` and of `reviews.csv`."""
        self.ok(
            "adjudicate", *options, "-o", folder := self.root.parent / f"release{next(_numbers)}"
        )
        lines = (folder / "gold.key.txt").read_text().splitlines()
        tables = (folder / name for name in ("answers.csv", "reviews.csv"))
        rows = [
            list(csv.DictReader(t.read_text().splitlines(True))) if t.exists() else []
            for t in tables
        ]
        self.release = folder
        return {item: keys for item, *keys in map(str.split, lines)}, *rows

    def restart(self):
        project = ssi.Project(self.root, self.graph, cache=cache_folder())
        team = Team(self.root, partial(project.review, Scope(may_annotate=False)))
        self.app = create_app(ssi.Engine(self.graph), b"", "s", team=team)

    def send(self, name, route, query=None, **body):
        return self.app.test_client().open(
            f"/team/api/{route}",
            method="POST" if body else "GET",
            query_string=query,
            json=body or None,
            headers={"Authorization": f"Bearer {self.secrets[name]}"},
        )

    def ask(self, name, route, query=None, **body):
        response = self.send(name, route, query, **body)
        assert response.status_code == 200, response.text
        return response.json

    def listed(self, name, status="all"):
        return [row["id"] for row in self.ask(name, "queue", {"status": status})["queue"]]

    def page(self, name, id_):
        """What a person is shown of an item, or of their nth task, once the page is loaded afresh."""
        ids = self.listed(name)
        shown = self.ask(name, "item", {"id": ids[id_] if isinstance(id_, int) else id_})
        self.ask(name, "progress")  # so that it is held for no one
        return shown

    def choose(self, name, page, *senses):
        return self.send(name, "decide", id=page["id"], revision=page["revision"], senses=senses)

    def decide(self, name, id_, *senses):
        response = self.choose(name, self.page(name, id_), *senses)
        assert "saved" in response.json, response.text
        return response.json

    def note(self, name, id_, text):
        """Type some more at the end of one's note."""
        page = self.page(name, id_)
        self.ask(
            name, "note", id=page["id"], before=page["note"], note=f"{page['note']} {text}".strip()
        )

    def git(self, *arguments):
        command = [program("git"), *map(str, arguments)]
        done = subprocess.run(
            command, cwd=self.root, env=os.environ | GIT, capture_output=True, text=True
        )
        assert not done.returncode, done.stdout + done.stderr
        return done.stdout

    def commit(self):
        self.git("add", "-A")
        self.git("commit", "--allow-empty", "-m", "Work")

    def cloned(self, root):
        self.git("init", "-b", "main")
        self.commit()
        self.git("clone", ".", Path(root).resolve())
        return Copy(self.cli, self.graph, root)

    def pull(self, other):
        self.commit()
        other.commit()
        self.git("pull", "--no-edit", other.root, "main")


_numbers = count()


def write_senses(root, meanings, replaces=None):
    rows = [["sense", "lemma", "pos", "definition", "wordnet", "replaces"]]
    for k, meaning in enumerate(meanings, start=1):
        rows.append([k, "bank", "n", *MEANINGS[meaning], (replaces or {}).get(meaning, "")])
    write_csv(Path(root, "senses.csv"), rows)


def by_item(json_lines):
    return {record["item"]: record for record in map(json.loads, json_lines.splitlines())}


def killed(work, writes):
    """Do some work in a process of its own, which is killed just before its nth write to a file."""
    left = count(writes, -1)

    def kill_at_a_write(event, arguments):
        is_write = (
            event == "open"
            and isinstance(arguments[0], str | Path)
            and arguments[2] & (os.O_WRONLY | os.O_RDWR)
        )
        if (is_write or event == "os.rename") and not next(left):
            os.kill(os.getpid(), signal.SIGKILL)

    with warnings.catch_warnings(action="ignore"):  # the parent's other threads are idle
        child = os.fork()
    if not child:
        try:
            sys.addaudithook(kill_at_a_write)
            work()
        finally:
            os._exit(0)
    os.waitpid(child, 0)
