"""How long saving takes while twenty people work on a project of 10,000 items."""

import csv
import random
import re
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import requests

import ssi
import ssi_loader
from common import markdown, panel

ITEMS, SECONDS = 10_000, 40
ANNOTATORS, REVIEWERS = [f"a{k}" for k in range(16)], [f"r{k}" for k in range(4)]
SSI = str(Path(sys.executable).with_name("ssi"))


def make_project(folder: Path) -> None:
    """Copies of Senseval-3: 2,000 items that two systems have answered, and 8,000 to be dealt."""
    corpus = ssi.read(*panel("senseval3", "esc", "lmms"))
    rows = [
        [
            f"{k}.{t.item}",
            f"{k}.{s.document}",
            f"{k}.{s.id}",
            f"{s.text} ({k})",
            t.start,
            t.end,
            t.lemma,
            t.tag,
        ]
        + [" ".join(own[t.item].names) if t.item in own else "" for own in corpus.answers.values()]
        for k in range(6)
        for s, t in corpus.items()
    ][:ITEMS]
    header = [
        "item",
        "document",
        "sentence",
        "text",
        "start",
        "end",
        "lemma",
        "pos",
        *corpus.answers,
    ]
    with ssi_loader.connect() as graph:
        project = ssi.Project.init(folder, graph)
        for name, part in ("annotations/old.csv", rows[:2_000]), ("new.csv", rows[2_000:]):
            with (folder / name).open("w", newline="") as file:
                csv.writer(file).writerows([header, *part])
        project.tasks(folder / "new.csv", annotators=ANNOTATORS)


def work(link: str, role: str) -> list[float]:
    """The seconds that each save took. Meanwhile the lead has the whole project settled again."""
    address, _, secret = link.partition("#key=")
    api, http = f"{address}api/", requests.Session()
    http.trust_env, http.headers["Authorization"] = False, f"Bearer {secret}"
    if role == "lead":
        time.sleep(SECONDS / 4)
        began = time.monotonic()
        http.get(f"{api}overview").raise_for_status()
        return [time.monotonic() - began]
    draw, times, end = random.Random(link), [], time.monotonic() + SECONDS
    for row in http.get(f"{api}queue").json()["queue"]:
        item = http.get(f"{api}item", params={"id": row["id"]}).json()
        if "error" in item or item["status"] == "reviewed":  # another reviewer has it
            continue
        time.sleep(draw.uniform(0.5, 1.5))
        senses = [each["key"] for each in item["candidates"][:1]]
        answer = {"id": item["id"], "revision": item["revision"], "senses": senses, "meant": True}
        began = time.monotonic()
        http.post(f"{api}decide", json=answer).raise_for_status()
        times.append(time.monotonic() - began)
        if time.monotonic() > end:
            break
    return times


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        make_project(Path(folder))
        roles = dict.fromkeys(ANNOTATORS, "annotator") | dict.fromkeys(REVIEWERS, "reviewer")
        roles["lead"] = "lead"
        links = [
            subprocess.check_output(
                [SSI, "invite", name, "--role", role], cwd=folder, text=True
            ).strip()
            for name, role in roles.items()
        ]
        command = [SSI, "serve", "--no-browser"]
        with subprocess.Popen(command, cwd=folder, stderr=subprocess.PIPE, text=True) as server:
            try:
                next(line for line in server.stderr or () if re.match("Serving at", line))
                with ThreadPoolExecutor(len(links)) as pool:
                    found = list(pool.map(work, links, roles.values()))
            finally:
                server.terminate()
    groups = {"annotators": found[: len(ANNOTATORS)], "reviewers": found[len(ANNOTATORS) : -1]}
    rows = [
        [name, len(times), *(f"{1000 * each:.0f}" for each in np.percentile(times, [50, 95, 100]))]
        for name, own in groups.items()
        for times in [np.concatenate(own)]
    ]
    print(markdown(["Who", "Saves", "Median, ms", "95th percentile", "Slowest"], rows))
    print(f"The lead waited {found[-1][0]:.0f} s for the plots.")


if __name__ == "__main__":
    main()
