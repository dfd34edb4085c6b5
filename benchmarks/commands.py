"""The other commands on 10,000 items, each with an empty cache, and a new user's first steps.

    SSI_DATA=folder uv run python benchmarks/commands.py RELEASE [PART…]

RELEASE is the `ssi` program of version 0.2.0. The parts are `commands`, `labels`, `project` and
`first_steps`.
"""

import csv
import random
import shutil
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path

import requests

import ssi as library
from common import SSI, machine, markdown, panel, simulated, site, ssi

EXAMPLE = Path(__file__).parent.parent / "examples" / "annotations.csv"
COMMANDS = {
    "`check`": "check {table}",
    "`adjudicate --method majority`": "adjudicate {table} --method majority -o {to}/votes.jsonl",
    "`adjudicate --lexicon none --without gloss-similarity`": (
        "adjudicate {table} --lexicon none --without gloss-similarity -o {to}/labels.jsonl"
    ),
    "`adjudicate`": "adjudicate {table} -o {to}/result.jsonl",
    "`agreement`": "agreement {table}",
    "`tasks`": "tasks {table} --annotators x,y,z -o {to}/tasks",
    "A result, to a workbook": "adjudicate {to}/result.jsonl -o {to}/result.xlsx",
    "`check` of that workbook": "check {to}/result.xlsx",
    "`report` of a result": "report {to}/result.jsonl -o {to}/report.html",
    "A result, to a release": "adjudicate {to}/result.jsonl -o {to}/release",
}
Times = Iterator[tuple[str, float]]


def saved(path: Path, rows: Sequence[Sequence[object]]) -> Path:
    with path.open("w", newline="") as file:
        csv.writer(file).writerows(rows)
    return path


def long_table(folder: Path) -> Path:
    """10,000 items of SemCor, with its own tags and two simulated annotators."""
    made = simulated(folder, 10)
    corpus = library.read(
        *panel(made, "a", "b"), shutil.copy(made / "gold.key.txt", made / "c.key")
    )
    heading = "item document sentence text start end lemma pos annotator sense"
    rows = [
        [t.item, s.document, s.id, s.text, t.start, t.end, t.lemma, t.tag, name, *answer.names[:1]]
        for s, t in islice(corpus.items(), 10_000)
        for name, answers in corpus.answers.items()
        if (answer := answers.get(t.item))
    ]
    return saved(folder / "table.csv", [heading.split(), *rows])


def uncached(command: str, program: str, folder: Path) -> float:
    cache = tempfile.mkdtemp(dir=folder)
    return ssi(*command.split(), program=program, SSI_CACHE=cache).seconds


def commands(program: str, folder: Path) -> Times:
    table = long_table(folder)
    for name, command in COMMANDS.items():
        yield name, uncached(command.format(table=table, to=folder), program, folder)
    started, cache = time.perf_counter(), str(folder / "cache")
    with site("review", folder / "result.jsonl", program=program, SSI_CACHE=cache) as url:
        requests.get(f"{url}api/queue").raise_for_status()
        yield "`review` of a result, until the page answers", time.perf_counter() - started


def labels(program: str, folder: Path) -> Times:
    texts = [sentence.text for sentence, _ in library.read(long_table(folder)).items()]
    for count in 100, 300:
        draw = random.Random(1)
        rows = [["item", "text", "start", "end", "lemma", "a", "b", "c"]]
        for k, text in enumerate(draw.sample(texts, 10 * count)):
            right = draw.randrange(count)
            given = [right if draw.random() < 0.7 else draw.randrange(count) for _ in "abc"]
            rows.append([str(k), f"run {text} {k}", "0", "3", "run", *(f"L{n}" for n in given)])
        table = saved(folder / "labels.csv", rows)
        command = f"adjudicate {table} --lexicon none -o {folder}/{count}.jsonl"
        yield f"One word, {count} labels, {10 * count:,} uses", uncached(command, program, folder)


def project(program: str, folder: Path) -> Times:
    if program == SSI:  # the release has no projects
        table, root = long_table(folder), folder / "project"
        ssi("init", root)
        (root / "annotations" / "batch").mkdir()
        shutil.copy(table, root / "annotations" / "batch")
        ssi("adjudicate", cwd=root)
        for command in "status", "adjudicate":
            yield f"`{command}` in a project with nothing new", ssi(command, cwd=root).seconds


def first_steps(program: str, folder: Path) -> Times:
    """In a new home, so the first run fetches Neo4j and the model, and loads WordNet."""
    home = str(folder / "home")
    try:
        yield "The first run", ssi("adjudicate", EXAMPLE, program=program, SSI_HOME=home).seconds
        yield "`ssi load` after it", ssi("load", program=program, SSI_HOME=home).seconds
    finally:
        ssi("db", "stop", program=program, SSI_HOME=home)
    size = sum(file.stat().st_size for file in Path(home, "prepared").iterdir())
    yield "What that prepares, in MB", size / 1e6


def main(release: str, *names: str) -> None:
    times: dict[str, dict[str, float]] = {}
    for part in commands, labels, project, first_steps:
        for program in (release, SSI) if part.__name__ in (names or [part.__name__]) else ():
            # A stopped server's watcher may still touch its lock in there.
            with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
                for name, seconds in part(program, Path(folder)):
                    times.setdefault(name, {})[program] = seconds
    rows = [
        [name, f"{took[SSI]:.1f}", f"{took[release] / took[SSI]:.1f}" if release in took else ""]
        for name, took in times.items()
    ]
    print(markdown(["Run", "Seconds", "Times as fast as 0.2.0"], rows))
    print(machine())


if __name__ == "__main__":
    main(*sys.argv[1:])
