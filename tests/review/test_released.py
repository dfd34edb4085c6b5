"""What each release stored opens whole."""

import json
import os
import re
import shutil
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path

import pytest

import ssi
from clones import GIT, by_item
from helpers import ROOT, SSI
from spreadsheets import program
from ssi.engine.beside import opened_log
from ssi.support.progress import Silent

DECIDED = {
    "s1.t2": ("reviewed", ["smell%1:07:00::", "smell%1:09:02::"], ""),
    "s2.t5": ("reviewed", ["frame%1:06:01::"], "the chassis, not a picture"),
    "s8.t1": ("reviewed", [], "no context at all"),
    "s6.t2": ("accepted", ["cone%1:08:00::"], ""),
    "s7.t2": ("accepted", ["pitcher%1:18:00::"], ""),
}
LOG = "annotations.decisions.sqlite"
FILES = [LOG, "result.jsonl", "result.csv", "result.xlsx"]


@pytest.fixture
def decide(data, real_cli):
    for file in (data.parent / "released" / "d914e2f").iterdir():
        shutil.copyfile(file, file.name)

    def decide(given, *files):
        options = [part for file in files for part in ("--decisions", file)]
        records = real_cli.records("adjudicate", given, "--method", "majority", *options)
        reviewed = {item: r for item, r in records.items() if r["review"]}
        assert {
            i: (r["status"], r["senses"], r["review"]["note"]) for i, r in reviewed.items()
        } == DECIDED
        assert {r["review"]["who"] for r in reviewed.values()} == {"kim"}
        return records

    return decide


def test_each_file_gives_its_reviews(decide):
    for file in FILES:
        decide("annotations.csv", file)
    for file in FILES[1:]:
        decide(file)
    together = decide("annotations.csv", *FILES)
    assert [len(together[item]["history"]) for item in DECIDED] == [1, 2, 2, 1, 1]


def test_its_result_is_described_and_kept(decide, real_cli):
    assert "left out (s5.t2)" in real_cli.error(
        "report", "result.jsonl", "-o", "report.html"
    )  # a note, in the log alone
    real_cli.ok("report", "result.jsonl", "--decisions", LOG, "-o", "report.html")
    kept = real_cli.records("adjudicate", "annotations.csv", "--previous", "result.jsonl")["s3.t2"]
    assert (kept["signature"]["version"], bool(kept["candidates"][0]["chains"])) == ("0.1.0", True)


def test_the_log_is_changed_only_by_a_review_and_loses_nothing(decide):
    before = Path(LOG).read_bytes()
    records = decide("annotations.csv", LOG)
    assert [(n["who"], n["note"]) for n in records["s5.t2"]["notes"]] == [
        ("kim", "check the café draft")
    ]
    assert Path(LOG).read_bytes() == before
    opened_log(Path(LOG), Silent())
    assert Path("annotations.old1.decisions.sqlite").read_bytes() == before
    assert decide("annotations.csv", LOG) == records


@pytest.fixture
def second(data, real_cli):
    shutil.copytree(
        data.parent / "released" / "1c2ea83", ".", dirs_exist_ok=True, copy_function=shutil.copyfile
    )
    return real_cli


@pytest.mark.parametrize(
    "given",
    [
        ["annotations.csv", "--decisions", "kim.sqlite", "--decisions", "lee.sqlite"],
        *(["annotations.csv", "--decisions", name] for name in FILES[1:]),
        *([name] for name in FILES[1:]),
        ["annotations.csv", "--previous", "result.jsonl"],
    ],
)
def test_the_second_releases_reviews_open_whole(second, given):
    records = second.records("adjudicate", *given, "--method", "majority")
    reviewed = {i: sorted(r["senses"]) for i, r in records.items() if r["status"] == "reviewed"}
    assert reviewed == {item: DECIDED[item][1] for item in ("s1.t2", "s2.t5", "s8.t1")}
    assert records["s4.t2"]["reason"].startswith("reviewers differ")
    assert [item for item, record in records.items() if record["notes"]] == ["s2.t5", "s5.t2"]


def test_the_second_releases_decisions_are_kept_under_their_own_signature(second):
    old = [json.loads(line) for line in Path("result.jsonl").read_text().splitlines()]
    new = second.records("adjudicate", "annotations.csv", "--previous", "result.jsonl")
    settled = [record for record in old if record["status"] == "adjudicated"]
    assert settled and {
        (new[r["item"]]["confidence"] == r["confidence"], new[r["item"]]["signature"]["version"])
        for r in settled
    } == {(True, "0.2.0")}


def test_the_second_releases_own_senses_and_workbooks_open_whole(second):
    old = [json.loads(line) for line in Path("own-senses.jsonl").read_text().splitlines()]
    new = second.records("adjudicate", "own-senses.jsonl").values()
    assert [(r["senses"], r["confidence"], r["candidates"][0]["gloss"]) for r in new] == [
        (r["senses"], r["confidence"], r["candidates"][0]["gloss"]) for r in old
    ]
    batch = second.records("adjudicate", "batch", "--method", "majority").values()
    statuses = {record["lemma"]: record["status"] for record in batch if record["answers"]}
    assert statuses == {"bat": "agreed", "crane": "agreed", "bank": "adjudicated"}


@pytest.fixture
def third(data, real_cli):
    released = data.parent / "released" / "6afba5d"
    shutil.copytree(released, ".", dirs_exist_ok=True, copy_function=shutil.copyfile)
    for folder in (path for path in [Path(), *Path().rglob("*")] if path.is_dir()):
        folder.chmod(0o755)
    return real_cli


@pytest.mark.parametrize(
    "given",
    [["annotations.csv"], *([name] for name in FILES[1:]), ["result.csv", "--decisions", LOG]],
)
def test_the_third_releases_reviews_open_whole(third, given):
    records = third.records("adjudicate", *given, "--method", "majority")
    reviewed = {i: sorted(r["senses"]) for i, r in records.items() if r["status"] == "reviewed"}
    assert reviewed == {item: DECIDED[item][1] for item in ("s1.t2", "s2.t5", "s8.t1")}
    assert records["s2.t5"]["review"]["note"] == DECIDED["s2.t5"][2]


def test_the_third_releases_project_upgrades_once_and_then_needs_no_old_file(third, monkeypatch):
    def settled():
        third.ok("adjudicate")
        return by_item(Path("result.jsonl").read_text())

    Path("project/.ssi").mkdir()
    Path("people.json").rename("project/.ssi/people.json")
    monkeypatch.chdir("project")
    old, new = by_item(Path("result.jsonl").read_text()), settled()
    for field in "text", "answers", "status", "senses", "confidence", "reason":
        assert [r[field] for r in new.values()] == [r[field] for r in old.values()]
    assert {i: (r["review"]["who"], r["sense"]) for i, r in new.items() if r["review"]} == {
        "story.s3.t6": ("kim", "bank.RIVER"),
        "story.s4.t4": ("lou", "bank.STORE"),
    }
    notes = [(i, note["who"]) for i, r in new.items() for note in r["notes"]]
    assert notes == [("story.s1.t2", "ann"), ("story.s3.t1", "kim")]
    assert list(third("status", "--json").json["open"]["reopened"]) == [
        "story.s2.t4",
        "story.s3.t1",
    ]
    assert all(name in third.ok("invite").out for name in ("ann", "bob", "kim", "lou"))

    logs = {path: path.read_bytes() for path in Path().glob("[lh]*/*")}
    assert (settled(), {path: path.read_bytes() for path in Path().glob("[lh]*/*")}) == (new, logs)
    for path in (
        *Path().glob("[hr]*.json*"),
        *Path().rglob("*.sqlite"),
        *Path().rglob("*.answers.*"),
    ):
        path.unlink()
    assert settled() == new


def test_two_clones_keep_their_older_logs_by_the_manuals_steps(third, wordnet):
    def git(folder, line):
        subprocess.run(f"{program('git')} {line}", shell=True, check=True, cwd=folder, env=env)

    env = os.environ | GIT | {"PATH": f"{SSI.parent}{os.pathsep}{os.environ['PATH']}"}
    steps = re.search(
        r"\n    (ssi adjudicate\n    git rm.*\n.*)", (ROOT / "docs/logs.md").read_text()
    )[1]
    git("project", "init -b main && git add -A && git commit -m Old && git clone . ../clone")
    for folder, who in ("project", "lee"), ("clone", "max"):
        with closing(sqlite3.connect(f"{folder}/reviews/log.sqlite")) as log, log:
            row = list(log.execute("SELECT * FROM log WHERE note <> ''").fetchone())
            row[0], row[8] = None, who
            log.execute(f"INSERT INTO log VALUES ({', '.join('?' * len(row))})", row)
        git(folder, f"commit -am Note && {' && '.join(steps.splitlines())}")
    git("clone", "pull --no-edit")
    result = ssi.Project("clone", wordnet).adjudicate()
    assert {"kim", "lee", "max"} <= {event.who for d in result for event in d.item.history}
    assert [d.item.id for d in result if d.item.reopened] == ["story.s2.t4", "story.s3.t1"]
