"""The runs behind docs/results.md and docs/papers.md. Each is one of the product's own commands."""

import hashlib
import io
import json
import random
import re
import sys
import tempfile
from collections.abc import Callable, Iterable, Mapping
from contextlib import redirect_stdout
from pathlib import Path
from statistics import fmean
from typing import Any

import jinja2

from common import DATA, SEMCOR, gold, panel, weights_without
from ssi_cli.main import run

CLUSTERS = DATA / "sense-clusters.tsv"
WSBEST = DATA / "panels" / "wsbest" / "annotations.csv"
DOCS = Path(__file__).parent.parent / "docs"
LEXICOGRAPHERS = [f"lexicographer{k}" for k in (1, 2, 3)]
LLMS = [f"llm{k}" for k in (1, 2, 3)]
LESSONS = 50
_SEEDS = 3

Report = dict[str, Any]


class Lab:
    """A folder of inputs and outputs. What is there already is not run again."""

    def __init__(self, folder: Path, unseen: str = "") -> None:
        self.folder, self.unseen = folder, unseen

    def without(self, source: str) -> "Lab":
        """The same lab, under the weights that were fitted without a source of tuning data."""
        return Lab(self.folder, source)

    def _file(self, run: object, suffix: str) -> Path:
        name = hashlib.sha256(repr((self.unseen, run)).encode()).hexdigest()[:16]
        return self.folder / f"{name}{suffix}"

    def ssi(self, *arguments: object) -> str:
        words = [str(argument) for argument in arguments]
        saved = self._file(words, ".out")
        if not saved.exists():
            with redirect_stdout(io.StringIO()) as out, weights_without(self.unseen):
                if run(words):
                    sys.exit(f"failed: ssi {' '.join(words)}")
            saved.write_text(out.getvalue())
        return saved.read_text()

    def evaluate(
        self, files: list[Any], methods: str, *options: object, flags: bool = False
    ) -> Report:
        """`flags` changes no decision, so it is only for reports whose confidences are used."""
        chosen = [word for method in methods.split() for word in ("--method", method)]
        chosen += [] if flags else ["--without", "flags"]
        chosen += [] if "none" in files else ["--clusters", str(CLUSTERS)]
        report: Report = json.loads(self.ssi("evaluate", *files, *chosen, *options, "--json"))
        return report

    def records(self, *arguments: object, command: str = "adjudicate") -> list[Report]:
        output = self._file((command, arguments), ".jsonl")
        self.ssi(command, *arguments, "-o", output)
        return [json.loads(line) for line in output.read_text().splitlines()]

    def simulated(self, disputes: int, *options: str) -> list[Any]:
        made = self.folder / "-".join(["brown2", str(disputes), *options]).replace("--", "")
        settings = ["--seed", 1, "--disputes", disputes, "--clusters", CLUSTERS, *options]
        self.ssi("simulate", SEMCOR / "brown2", *settings, "-o", made)
        return with_gold(made, "a", "b")

    def rivals(self) -> dict[str, list[Any]]:
        return {
            "same entry": self.simulated(1200, "--level", "same-entry"),
            "another entry": self.simulated(1000, "--level", "other-entry"),
            "random": self.simulated(5000),
            "balanced": self.simulated(1000, "--balanced"),
        }

    def people(self) -> dict[str, list[Any]]:
        experts = [
            *panel(self.lexen(), *LEXICOGRAPHERS, *LLMS),
            "--people",
            ",".join(LEXICOGRAPHERS),
        ]
        return {"`wsbest`": [WSBEST], "`lexen`": experts}

    def lexen(self) -> Path:
        return self.joined("lexen", "lexen", without="senseval2.")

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

    def learning(self, folder: str | Path, *annotators: str) -> list[float]:
        """On the items left over: the best annotator, the defaults, and after learning."""
        files, keys = panel(folder, *annotators), read_keys(gold(folder))
        votes = self.records(*files, "--method", "majority")
        disputes = [r["item"] for r in votes if r["status"] == "adjudicated" and r["item"] in keys]
        found = []
        for seed in range(_SEEDS):
            drawn = random.Random(seed).sample(disputes, LESSONS)
            name = "-".join([Path(folder).name, *annotators, str(seed)])
            lessons, rest = self.folder / f"{name}.key.txt", self.folder / f"{name}-rest.key.txt"
            write_keys(lessons, {item: keys[item] for item in drawn})
            write_keys(rest, {item: keys[item] for item in keys if item not in drawn})
            before, after = (
                self.evaluate([*files, "--gold", rest], "combined", *options)["all"]
                for options in ([], ["--learn-from", lessons])
            )
            marks = before["best annotator"], before["combined"], after["combined"]
            found.append([each["recall"] for each in marks])
        return [fmean(column) for column in zip(*found, strict=True)]

    def crowd_kit(self, model: str, files: list[Any], right: Path) -> dict[str, float]:
        """Accuracy on all items, and on disputes. Words share their sense numbers as labels."""
        import crowdkit.aggregation
        import pandas

        records = {r["item"]: r for r in self.records(*files, "--method", "majority")}
        answers = self._file((model, files), ".keys")
        if not answers.exists():
            candidates = {
                item: {_label(each): each for each in record["candidates"]}
                for item, record in records.items()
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
            write_keys(answers, {item: [candidates[item][best[item]]["sense"]] for item in best})
        keys = read_keys(right)
        disputes = answers.with_suffix(".disputes")
        write_keys(disputes, {i: keys[i] for i in keys if records[i]["status"] == "adjudicated"})
        labels = ["--lexicon", "none"] * ("none" in files)
        return {
            name: json.loads(self.ssi("score", own, answers, *labels, "--json"))["recall"]
            for name, own in (("all", right), ("disputes", disputes))
        }


def write_page(name: str, *parts: Callable[[Lab], Report]) -> None:
    """From its template. With a work folder as argument, a run goes on where the last stopped."""
    with tempfile.TemporaryDirectory() as scratch:
        lab = Lab(Path(sys.argv[1] if sys.argv[1:] else scratch).resolve())
        lab.folder.mkdir(exist_ok=True)
        figures = {key: value for part in parts for key, value in part(lab).items()}
    pages = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        keep_trailing_newline=True,
    )
    pages.filters["f"] = lambda value, digits=1: f"{value:.{digits}f}"
    pages.filters["n"] = "{:,}".format
    pages.filters["prf"] = lambda found: "{precision:.1f} / {recall:.1f} / {f1:.1f}".format(**found)
    (DOCS / name).write_text(pages.get_template(f"{name}.jinja").render(figures))


def read_keys(path: Path) -> dict[str, list[str]]:
    return {item: keys for item, *keys in map(str.split, path.read_text().splitlines())}


def write_keys(path: Path, keys: Mapping[str, Iterable[str]]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(f"{item} {' '.join(keys[item])}\n" for item in keys))


def with_gold(folder: str | Path, *annotators: str) -> list[Any]:
    return [*panel(folder, *annotators), "--gold", gold(folder)]


def _label(candidate: Report) -> str:
    name = str(candidate["name"])
    number = name.rpartition("#" if "#" in name else ".")[2]
    return str(min(int(number), 10)) if number.isdigit() else "unknown" if "%" in name else name
