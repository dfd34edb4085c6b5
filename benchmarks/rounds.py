"""What asking in rounds costs in time: `--more` beside `adjudicate`, and 50 rounds beside one."""

import csv
import gzip
import statistics
import tempfile
from pathlib import Path

import openpyxl

import ssi
from common import DATA, SYSTEMS, markdown, panel
from common import ssi as command
from replay import Crowd, Replay
from ssi.chains.overlay import NoLexicon

ROUNDS, ANSWERS_A_ROUND = 50, 96
ANNOTATORS = [f"a{k}" for k in range(8)]


def timed(*arguments: object, cwd: Path | None = None) -> str:
    return f"{statistics.median(command(*arguments, cwd=cwd).seconds for _ in range(3)):.1f}"


def on_files(folder: Path) -> str:
    (large := folder / "large.csv").write_bytes(
        gzip.decompress((DATA / "people" / "masc-large.csv.gz").read_bytes())
    )
    inputs: dict[str, list[object]] = {
        "`senseval3`, three systems": [*panel("senseval3", *SYSTEMS)],
        "`masc-nine`": [DATA / "people" / "masc-nine" / "annotations.csv", "--lexicon", "none"],
        "`masc-large`": [large, "--lexicon", "none"],
    }
    more, whole = ["--more", 1_000, "-o", folder / "more.csv"], ["-o", folder / "out.jsonl"]
    rows = [
        [n, timed("tasks", *own, *more), timed("adjudicate", *own, *whole)]
        for n, own in inputs.items()
    ]
    return markdown(["Files", "`tasks --more`, s", "`adjudicate`, s"], rows)


def project_of(folder: Path, rounds: int) -> float:
    """`masc-nine`, in which each task gets its item's next real answer. It gives the accuracy."""
    replay = Replay(crowd := Crowd("masc-nine", ssi.Engine(NoLexicon())), 0)
    project, items = ssi.Project.init(folder, lexicon="none"), crowd.everyone.by_id
    with (folder / "annotations" / "first.csv").open("w", newline="") as file:
        rows = (
            [i, items[i].lemma, name, *crowd.answers[i][name].names] for i, name in replay.bought
        )
        csv.writer(file).writerows([["item", "lemma", "annotator", "sense"], *rows])
    for _ in range(rounds):
        batch = project.tasks(more=ROUNDS * ANSWERS_A_ROUND // rounds, annotators=ANNOTATORS)
        for path in batch.folder.glob("*.xlsx"):
            book = openpyxl.load_workbook(path)
            for item, _, _, sense, *_ in book["tasks"].iter_rows(min_row=2):
                [sense.value] = crowd.answers[item.value][replay.left[item.value].pop()].names
            book.save(path)
        result = project.adjudicate()
    return replay.accuracy(result)


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        print(on_files(Path(scratch)), end="\n\n")
        rows = []
        for rounds in 1, ROUNDS:
            accuracy = project_of(folder := Path(scratch, str(rounds)), rounds)
            seconds = [timed(name, cwd=folder) for name in ("status", "adjudicate")]
            rows.append([rounds, *seconds, f"{accuracy:.1f}"])
        print(markdown(["Rounds", "`status`, s", "`adjudicate`, s", "Accuracy"], rows))


if __name__ == "__main__":
    main()
