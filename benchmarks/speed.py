"""Whole processes on senseval3 with three systems: a warm server, and nothing cached.

SSI_DATA=folder uv run python benchmarks/speed.py
"""

import tempfile
from pathlib import Path
from statistics import median

from common import SYSTEMS, machine, markdown, panel, ssi

DISPUTES = 415
ROUNDS = 5
RUNS = {
    "`pagerank`": ("pagerank", "out.key.txt"),
    "`paper`": ("paper", "out.key.txt"),
    "`combined`, to a key file": ("combined", "out.key.txt"),
    "`combined`, to JSON Lines, with flags and chains": ("combined", "out.jsonl"),
}


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        files = [*panel("senseval3", *SYSTEMS), "--no-cache"]
        # The first round warms the server. Runs take turns, so that noise falls on all alike.
        _, *rounds = [
            [
                ssi("adjudicate", *files, "--method", m, "-o", Path(folder, o))
                for m, o in RUNS.values()
            ]
            for _ in range(1 + ROUNDS)
        ]
    seconds = [median(ran.seconds for ran in runs) for runs in zip(*rounds, strict=True)]
    rows = [
        [name, f"{DISPUTES / took:.0f}", f"{seconds[0] / took:.2f}", f"{ran.megabytes:.0f}"]
        for name, took, ran in zip(RUNS, seconds, rounds[-1], strict=True)
    ]
    print(markdown(["Run", "Disputes a second", "Against PageRank", "Python, MB"], rows))
    for command in ["--help"], ["chains", "frame%1:06:01::", "motor_vehicle%1:06:00::"]:
        print(f"ssi {command[0]}: {median(ssi(*command).seconds for _ in range(5)):.2f} s")
    print(machine())


if __name__ == "__main__":
    main()
