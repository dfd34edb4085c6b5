"""A real crowd's 775,000 answers, beside crowd-kit's Dawid-Skene. Each is timed as a whole process.

    SSI_DATA=folder uv run --group benchmark python benchmarks/large_crowd.py [PROGRAM]

PROGRAM is the `ssi` to time. Name one that is installed without the benchmarks' packages, since
Neo4j's driver imports pandas wherever it finds it.
"""

import gzip
import sys
import tempfile
from contextlib import chdir
from pathlib import Path
from statistics import median

from common import DATA, SSI, machine, markdown, ssi

ROUNDS = 3
DAWID_SKENE = """
import sys, pandas
from crowdkit.aggregation import DawidSkene

table = pandas.read_csv(sys.argv[1], dtype=str)
labels = table["sense"].str.rpartition(".")[2]  # words share their sense numbers as labels
answers = pandas.DataFrame({"task": table["item"], "worker": table["annotator"], "label": labels})
DawidSkene().fit_predict(answers).to_csv(sys.argv[2], sep=" ", header=False)
"""


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch, chdir(scratch):
        table, packed = "masc-large.csv", DATA / "people" / "masc-large.csv.gz"
        Path(table).write_bytes(gzip.decompress(packed.read_bytes()))
        bare, timed_ssi = [table, "--lexicon", "none"], next(iter(sys.argv[1:]), SSI)
        runs = {
            "crowd-kit's Dawid-Skene": [sys.executable, "-c", DAWID_SKENE, table, "keys.txt"],
            "`adjudicate`, to a key file": [timed_ssi, "adjudicate", *bare, "-o", "out.key.txt"],
            "`adjudicate`, to JSON Lines": [timed_ssi, "adjudicate", *bare, "-o", "out.jsonl"],
            "`check`": [timed_ssi, "check", *bare],
            "`agreement`": [timed_ssi, "agreement", *bare],
            "`report`": [timed_ssi, "report", *bare, "-o", "report.html"],
        }
        # Runs take turns, so that noise falls on all alike.
        timed = [
            [ssi(*arguments, program=program) for program, *arguments in runs.values()]
            for _ in range(ROUNDS)
        ]
    seconds = [median(ran.seconds for ran in each) for each in zip(*timed, strict=True)]
    rows = [
        [name, f"{took:.1f}", f"{took / seconds[0]:.1f}", f"{ran.megabytes:.0f}"]
        for name, took, ran in zip(runs, seconds, timed[-1], strict=True)
    ]
    print(markdown(["Run", "Seconds", "Times Dawid-Skene's", "MB"], rows))
    print(machine())


if __name__ == "__main__":
    main()
