"""How long saving, and getting the next task, take for twenty people on 10,000 items."""

import csv
import random
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import numpy as np
import requests

import ssi
import ssi_loader
from common import markdown, panel

ITEMS, SECONDS = 10_000, 40
ANNOTATORS, REVIEWERS = [f"a{k}" for k in range(16)], [f"r{k}" for k in range(4)]
SSI = str(Path(sys.executable).with_name("ssi"))


def make_project(folder: Path, **deal: Any) -> None:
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
        project.tasks(folder / "new.csv", **deal)


def client(link: str) -> tuple[str, requests.Session]:
    address, _, secret = link.partition("#key=")
    http = requests.Session()
    http.trust_env, http.headers["Authorization"] = False, f"Bearer {secret}"
    return f"{address}api/", http


def work(link: str, role: str) -> list[float]:
    """The seconds that each save took. Meanwhile the lead has the whole project settled again."""
    api, http = client(link)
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


def work_in_a_pool(link: str, role: str) -> list[float]:
    """The seconds from asking for each next task to having it. The lead looks once."""
    if role == "lead":
        return work(link, role)
    (api, http), draw = client(link), random.Random(link)
    last, times, end = "", [], time.monotonic() + 6 * SECONDS
    while (began := time.monotonic()) < end:
        last = http.post(f"{api}next", json={"after": last}).json()["row"]["id"]
        item = http.get(f"{api}item", params={"id": last}).json()
        times.append(time.monotonic() - began)
        time.sleep(draw.uniform(0.5, 1.5))
        senses = [each["key"] for each in item["candidates"][draw.random() < 0.2 :][:1]]
        answer = {"id": last, "revision": item["revision"], "senses": senses, "meant": True}
        http.post(f"{api}decide", json=answer).raise_for_status()
    return times


def played(
    roles: dict[str, str], play: Callable[[str, str], list[float]], **deal: Any
) -> list[list[float]]:
    with tempfile.TemporaryDirectory() as folder:
        make_project(Path(folder), **deal)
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
                    return list(pool.map(play, links, roles.values()))
            finally:
                server.terminate()


def main() -> None:
    roles = dict.fromkeys(ANNOTATORS, "annotator") | dict.fromkeys(REVIEWERS, "reviewer")
    found = played(roles | {"lead": "lead"}, work, annotators=ANNOTATORS)
    pool = {"annotators": list(roles), "overlap": "auto", "budget": 2 * ITEMS}
    everyone = dict.fromkeys(roles, "annotator") | {"lead": "lead"}
    groups = {
        "an annotator's save": found[: len(ANNOTATORS)],
        "a reviewer's save": found[len(ANNOTATORS) : -1],
        "the next task from a pool": played(everyone, work_in_a_pool, **pool)[:-1],
    }
    rows = [
        [name, len(times), *(f"{1000 * each:.0f}" for each in np.percentile(times, [50, 95, 100]))]
        for name, own in groups.items()
        for times in [np.concatenate(own)]
    ]
    print(markdown(["", "Times", "Median, ms", "95th percentile", "Slowest"], rows))
    print(f"The lead waited {found[-1][0]:.0f} s for the plots.")


if __name__ == "__main__":
    main()
