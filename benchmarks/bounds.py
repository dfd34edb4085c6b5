"""The largest shapes of input, and the time that the two pages take to answer.

SSI_DATA=folder uv run python benchmarks/bounds.py
"""

import csv
import json
import random
import re
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from typing import Any

import requests

import ssi as library
from common import SEMCOR, SYSTEMS, machine, markdown, panel, site, ssi

SENTENCES = [
    "The old pine drops its cones and needles on the forest floor whenever a strong wind "
    "shakes the tall trunk",
    "She opened a bottle of champagne and poured a glass for each guest while the band "
    "played a slow song",
    "The bank raised its interest rates after the board met to discuss the rising "
    "cost of loans to small firms",
]


def shapes(folder: Path) -> Iterator[tuple[str, list[Path]]]:
    made = folder / "made"
    ssi("simulate", SEMCOR / "brown2", "--rate", 0.2, "--disputes", 4_000, "-o", made)
    corpus, *keys = panel(made, "a", "b")
    sentences = re.findall(r"<sentence .*?</sentence>", corpus.read_text(), re.DOTALL)
    words = [word for s in sentences for word in re.findall(r"<(?:wf|instance) .*", s)]

    def one_text(name: str, body: str) -> list[Path]:
        (folder / name).write_text(f'<corpus><text id="d">{body}</text></corpus>')
        return [folder / name, *keys]

    yield f"One document of {len(words):,} words", one_text("document.xml", "".join(sentences))
    yield (
        "One sentence of 500 words",
        one_text("long.xml", f"<sentence>{''.join(words[:500])}</sentence>"),
    )

    draw = random.Random(1)
    crowd = library.read(corpus, *keys)
    for k in range(100):
        given = list(crowd.answers["a"])[:2_000]
        lines = (f"{i} {crowd.answers[draw.choice('ab')][i].names[0]}\n" for i in given)
        (folder / f"{k}.key").write_text("".join(lines))
    few = one_text("few.xml", "".join(sentences[:200]))[0]
    yield "100 annotators, 200 sentences", [few, *folder.glob("*.key")]

    hubs = json.loads(
        ssi(
            "query",
            """MATCH (n:SsiSynset) WITH n ORDER BY n.degree DESC LIMIT 40
            MATCH (n)<-[:IN_SYNSET]-(s) WHERE s.lexicon IS NULL RETURN n.id, min(s.key) AS key""",
            "--json",
        ).out
    )
    with (folder / "hubs.csv").open("w") as file:
        table = csv.writer(file)
        table.writerow(["item", "text", "start", "end", "a", "b"])
        for k, (a, b) in enumerate(zip(hubs[::2], hubs[1::2], strict=True)):
            table.writerow([k, "x " * 20, 2 * k, 2 * k + 1, a["key"], b["key"]])
    yield "The 40 biggest hubs, in dispute in one sentence", [folder / "hubs.csv"]


def timed(url: str, body: Any = None) -> tuple[float, Any]:
    started = time.perf_counter()
    response = requests.post(url, json=body) if body else requests.get(url)
    response.raise_for_status()
    return 1000 * (time.perf_counter() - started), response.json()


def pages(folder: Path) -> None:
    with site("serve", "--no-cache") as url:
        times = [timed(f"{url}api/senses", {"text": text})[0] for text in SENTENCES]
    print(f"A new sentence of 20 words: {', '.join(f'{t:.0f}' for t in times)} ms")
    # senseval3 25 times over, as so many documents.
    copies = []
    for file in panel("senseval3", *SYSTEMS):
        body = re.sub(r"<[?/]?(xml|corpus).*?>", "", file.read_text())
        body = "".join(body.replace("senseval3.", f"copy{k}.") for k in range(25))
        copies.append(folder / file.name)
        copies[-1].write_text(f"<corpus>{body}</corpus>" if file.suffix == ".xml" else body)
    with site("review", *copies, "--without", "flags") as url:
        times = []
        for row in timed(f"{url}api/queue")[1]["queue"][::100]:
            showing, item = timed(f"{url}api/item?id={row['id']}")
            decision = {"id": row["id"], "senses": [], "revision": item["revision"]}
            times.append(showing + timed(f"{url}api/decide", decision)[0])
    print(
        f"Deciding and showing, of 10,000: {median(times):.0f} ms; 95%: {sorted(times)[94]:.0f} ms"
    )


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        rows = []
        for name, files in shapes(Path(folder)):
            ran = ssi("adjudicate", *files, "--no-cache", "-o", Path(folder, "out.jsonl"))
            rows.append([name, f"{ran.seconds:.0f}", f"{ran.megabytes:.0f}"])
        print(markdown(["Input", "Seconds", "Python, MB"], rows), flush=True)
        pages(Path(folder))
    print(machine())


if __name__ == "__main__":
    main()
