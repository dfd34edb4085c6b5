"""How long a large project takes to open, beside a tenth of it.

The argument, if there is one, is another version's `ssi` program, which is timed in the same run.
Each program makes its own projects, through its commands and its review page.
"""

import csv
import random
import statistics
import sys
import tempfile
import time
from contextlib import chdir
from pathlib import Path

import openpyxl
import requests

from common import SSI, markdown, panel, site, ssi
from ssi import read

ITEMS, BATCHES, ANNOTATORS, REVIEWS = 20_000, 50, 200, 10_000
ANNOTATORS_A_BATCH, ROUNDS = 10, 3
COLUMNS = ["item", "document", "sentence", "text", "start", "end", "lemma", "pos"]


def make_project(folder: Path, share: float, program: str) -> None:
    """Copies of Senseval-3, answered in workbooks. Each annotator mostly takes a system's answer."""
    corpus, draw = read(*panel("senseval3", "esc", "lmms")), random.Random(0)
    rows = [
        [f"{k}.{t.item}", f"{k}.{s.document}", f"{k}.{s.id}", f"{s.text} ({k})"]
        + [str(each) for each in (t.start, t.end, t.lemma, t.tag)]
        for k in range(11)
        for s, t in corpus.items()
    ]
    names, size = [f"a{k}" for k in range(int(ANNOTATORS * share))], ITEMS // BATCHES
    ssi("init", folder, program=program)
    for k in range(int(BATCHES * share)):
        with (part := folder.with_suffix(".csv")).open("w", newline="") as file:
            csv.writer(file).writerows([COLUMNS, *rows[k * size : (k + 1) * size]])
        team = (names[(k * ANNOTATORS_A_BATCH + n) % len(names)] for n in range(ANNOTATORS_A_BATCH))
        batch = folder / "annotations" / f"batch{k + 1}"
        ssi("tasks", part, "--annotators", ",".join(team), "-o", batch, program=program)
        for path in sorted(batch.glob("*.xlsx")):
            book, system = openpyxl.load_workbook(path), draw.choice(list(corpus.answers.values()))
            for item, _, _, sense, *_ in book["tasks"].iter_rows(min_row=2):
                answer = system.get(str(item.value).partition(".")[2])
                sense.value = answer.names[0] if answer and draw.random() < 0.9 else "NOTA"
            book.save(path)
    with chdir(folder), site("review", "--reviewer", "kim", program=program) as url:
        review(url, int(REVIEWS * share))
    ssi("adjudicate", program=program, cwd=folder)


def review(url: str, count: int) -> None:
    http = requests.Session()
    http.trust_env = False
    for row in http.get(f"{url}api/queue?status=all").json()["queue"][:count]:
        item = http.get(f"{url}api/item", params={"id": row["id"], "blind": ""}).json()
        senses = [each["key"] for each in item["candidates"][:1]]
        decision = {"id": item["id"], "revision": item["revision"], "senses": senses, "meant": True}
        http.post(f"{url}api/decide", json=decision).raise_for_status()


def timed(folder: Path, program: str) -> tuple[float, float]:
    """The seconds that `status` takes, and those from `serve` until a reviewer has their queue."""
    link = ssi("invite", "kim", "--role", "reviewer", program=program, cwd=folder).out.strip()
    address, _, secret = link.partition("#key=")
    http = requests.Session()
    http.trust_env, http.headers["Authorization"] = False, f"Bearer {secret}"
    status, began = ssi("status", program=program, cwd=folder).seconds, time.perf_counter()
    with chdir(folder), site("serve", program=program):
        http.get(f"{address}api/queue").raise_for_status()
        return status, time.perf_counter() - began


def main() -> None:
    rows = []
    with tempfile.TemporaryDirectory() as scratch:
        for number, program in enumerate([SSI, *sys.argv[1:]]):
            for name, share in ("a tenth", 0.1), ("whole", 1.0):
                make_project(folder := Path(scratch, f"{number} {name}"), share, program)
                rounds = zip(*(timed(folder, program) for _ in range(ROUNDS)), strict=True)
                version = ssi("--version", program=program).out.split()[-1]
                rows.append(
                    [f"{version}, {name}", *(f"{statistics.median(r):.1f}" for r in rounds)]
                )
    print(markdown(["Project", "`status`, s", "`serve`, s"], rows))


if __name__ == "__main__":
    main()
