"""Disputes a second, in whole processes: a warm server, a prepared lexicon, and no cache.

    SSI_DATA=folder uv run python benchmarks/speed.py RELEASE [ROUNDS]

RELEASE is the `ssi` program of version 0.2.0, whose `pagerank` is the yardstick.
"""

import sys
import tempfile
from pathlib import Path
from statistics import median

import ssi as library
from common import SSI, SYSTEMS, machine, markdown, panel, simulated, ssi


def disputes(files: list[Path]) -> int:
    answers = library.read(*files).answers.values()
    items = {item for given in answers for item in given}
    return sum(len({given[i].names for given in answers if i in given}) > 1 for i in items)


def main(release: str, rounds: str = "5") -> None:
    with tempfile.TemporaryDirectory() as scratch:
        folder, small = Path(scratch), panel("senseval3", *SYSTEMS)
        tenth = panel(simulated(folder, 10), "a", "b")
        runs = {
            "`senseval3`, `pagerank` of 0.2.0": (release, small, "pagerank", "old.key.txt"),
            "`senseval3`, `paper`": (SSI, small, "paper", "paper.key.txt"),
            "`senseval3`, to a key file": (SSI, small, "combined", "small.key.txt"),
            "`senseval3`, to JSON Lines": (SSI, small, "combined", "small.jsonl"),
            "A tenth of SemCor, to a key file": (SSI, tenth, "combined", "tenth.key.txt"),
            "A tenth of SemCor, to JSON Lines": (SSI, tenth, "combined", "tenth.jsonl"),
        }
        # The first round warms the server. Runs take turns, so that noise falls on all alike.
        _, *timed = [
            [
                ssi(
                    *["adjudicate", *files, "--no-cache", "--method", method],
                    *["-o", folder / f"{turn}.{output}"],
                    program=program,
                )
                for program, files, method, output in runs.values()
            ]
            for turn in range(1 + int(rounds))
        ]
        counts = [disputes(files) for _, files, _, _ in runs.values()]
    seconds = [median(ran.seconds for ran in each) for each in zip(*timed, strict=True)]
    rates = [count / took for count, took in zip(counts, seconds, strict=True)]
    rows = [
        [name, f"{count:,}", f"{rate:.0f}", f"{rate / rates[0]:.1f}", f"{ran.megabytes:.0f}"]
        for name, count, rate, ran in zip(runs, counts, rates, timed[-1], strict=True)
    ]
    print(markdown(["Run", "Disputes", "A second", "Against PageRank", "Python, MB"], rows))
    print(machine())


if __name__ == "__main__":
    main(*sys.argv[1:])
