"""The runs behind docs/results.md. Each is one of the product's own commands."""

import hashlib
import io
import json
import random
import re
import sys
from contextlib import redirect_stdout
from pathlib import Path
from typing import Any

from common import DATA, SEMCOR, gold, panel
from ssi_cli.main import run

CLUSTERS = DATA / "sense-clusters.tsv"
WSBEST = DATA / "panels" / "wsbest" / "annotations.csv"
LESSONS = (25, 50, 100, 200)
_SEEDS = 3

Report = dict[str, Any]


class Lab:
    """A folder of inputs and outputs. What is there already is not run again."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def ssi(self, *arguments: object) -> str:
        words = [str(argument) for argument in arguments]
        saved = self.folder / f"{hashlib.sha256(repr(words).encode()).hexdigest()[:16]}.out"
        if not saved.exists():
            with redirect_stdout(io.StringIO()) as out:
                if run(words):
                    sys.exit(f"failed: ssi {' '.join(words)}")
            saved.write_text(out.getvalue())
        return saved.read_text()

    def evaluate(
        self, files: list[Any], methods: str, *options: object, flags: bool = False
    ) -> Report:
        chosen = [word for method in methods.split() for word in ("--method", method)]
        chosen += [] if flags else ["--without", "flags"]
        report: Report = json.loads(
            self.ssi("evaluate", *files, *chosen, "--clusters", CLUSTERS, *options, "--json")
        )
        return report

    def records(self, *arguments: object) -> list[Report]:
        output = self.folder / f"{hashlib.sha256(repr(arguments).encode()).hexdigest()[:16]}.jsonl"
        self.ssi("adjudicate", *arguments, "-o", output)
        return [json.loads(line) for line in output.read_text().splitlines()]

    def simulated(self, disputes: int, *options: str) -> list[Any]:
        made = self.folder / "-".join(["brown2", str(disputes), *options]).replace("--", "")
        settings = ["--seed", 1, "--disputes", disputes, "--clusters", CLUSTERS, *options]
        self.ssi("simulate", SEMCOR / "brown2", *settings, "-o", made)
        return with_gold(made, "a", "b")

    def joined(self, name: str, *folders: str, without: str = "\0") -> Path:
        """Panels as one, less the documents whose ids start with `without`."""
        made = self.folder / name
        (made / "annotators").mkdir(parents=True, exist_ok=True)
        sources = [DATA / "panels" / folder for folder in folders]
        corpus = "".join((source / "corpus.xml").read_text() for source in sources)
        texts = re.findall(r"<text .*?</text>", corpus, re.DOTALL)
        kept = "\n".join(text for text in texts if not text.startswith(f'<text id="{without}'))
        (made / "corpus.xml").write_text(f"<corpus>\n{kept}\n</corpus>")
        for file in (path.relative_to(sources[0]) for path in sources[0].rglob("*.key.txt")):
            lines = (
                line for source in sources for line in (source / file).read_text().splitlines()
            )
            (made / file).write_text("".join(f"{x}\n" for x in lines if not x.startswith(without)))
        return made

    def learning_curve(self, folder: str, *annotators: str) -> list[float]:
        """Mean accuracy on the disputes left over: with the defaults, then for each size."""
        files = panel(folder, *annotators)
        votes = self.records(*files, "--method", "majority")
        disputes = [record["item"] for record in votes if record["status"] == "adjudicated"]
        keys = {
            line.split()[0]: line for line in gold(folder).read_text().splitlines(keepends=True)
        }
        curves = []
        for seed in range(_SEEDS):
            drawn = random.Random(seed).sample(disputes, max(LESSONS))
            rest = self.folder / f"{folder}-{seed}-rest.key.txt"
            rest.write_text("".join(keys[item] for item in disputes if item not in drawn))
            options: list[list[object]] = [[]]
            for size in LESSONS:
                lessons = self.folder / f"{folder}-{seed}-{size}.key.txt"
                lessons.write_text("".join(keys[item] for item in drawn[:size]))
                options.append(["--learn-from", lessons])
            reports = [
                self.evaluate([*files, "--gold", rest], "combined", *given) for given in options
            ]
            curves.append([report["disputes"]["combined"]["recall"] for report in reports])
        return [sum(column) / _SEEDS for column in zip(*curves, strict=True)]

    def crowd_kit(self, model: str, folder: str | Path, *annotators: str) -> float:
        """Accuracy on all items. The labels that words share are their sense numbers."""
        import crowdkit.aggregation
        import pandas

        records = self.records(*panel(folder, *annotators), "--method", "majority")
        answers = self.folder / f"{model}-{Path(folder).name}-{len(annotators)}.key.txt"
        if not answers.exists():
            candidates = {
                record["item"]: {_label(each): each for each in record["candidates"]}
                for record in records
            }
            rows = [
                (item, worker, label)
                for item, found in candidates.items()
                for label, candidate in found.items()
                for worker in candidate["annotators"]
            ]
            frame = pandas.DataFrame(rows, columns=["task", "worker", "label"])
            options = {"n_restarts": 1, "n_iter": 20} if model == "MACE" else {}
            aggregator = getattr(crowdkit.aggregation, model)(**options)
            chances = aggregator.fit_predict_proba(frame.drop_duplicates(["task", "worker"]))
            best = {
                item: max(found, key=lambda label: chances.loc[item].get(label, 0))
                for item, found in candidates.items()
                if found
            }
            answers.write_text("".join(f"{i} {candidates[i][best[i]]['sense']}\n" for i in best))
        return float(json.loads(self.ssi("score", gold(folder), answers, "--json"))["recall"])


def with_gold(folder: str | Path, *annotators: str) -> list[Any]:
    return [*panel(folder, *annotators), "--gold", gold(folder)]


def _label(candidate: Report) -> str:
    number = candidate["name"].rpartition("#")[2]
    return str(min(int(number), 10)) if number.isdigit() else "unknown"
