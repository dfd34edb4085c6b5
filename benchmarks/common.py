"""What the benchmarks share: the research data, and `ssi` as a process."""

import os
import platform
import sys
import tempfile
import time
from collections.abc import Iterable, Sequence
from contextlib import AbstractContextManager
from pathlib import Path
from typing import NamedTuple
from unittest.mock import patch

import psutil

from ssi.methods.combined import weights

SSI = str(Path(sys.executable).with_name("ssi"))
SYSTEMS = ("esc", "bem", "ewiser")
if "SSI_DATA" not in os.environ:
    sys.exit("Set SSI_DATA to the folder of research data; see docs/resources.md.")
DATA = Path(os.environ["SSI_DATA"])
HELD_OUT = Path(__file__).parent / "held_out"
"""For each source of tuning data, the weights that were fitted without it."""
SEMCOR = DATA / "nltk_data" / "corpora" / "semcor.zip"


class Ran(NamedTuple):
    seconds: float
    megabytes: float
    out: str


def panel(folder: str | Path, *annotators: str) -> list[Path]:
    """A corpus and its annotators' key files."""
    path = DATA / "panels" / folder
    return [path / "corpus.xml", *(path / "annotators" / f"{name}.key.txt" for name in annotators)]


def gold(folder: str | Path) -> Path:
    return DATA / "panels" / folder / "gold.key.txt"


def weights_without(source: str) -> AbstractContextManager[object]:
    """Within it, runs in this process use the weights fitted without that source, if one is named."""
    file = HELD_OUT / f"{source}.tsv" if source else weights.WEIGHTS_FILE
    return patch.object(weights, "WEIGHTS_FILE", file)


def ssi(*arguments: object, program: str = SSI, **env: str) -> Ran:
    started, peak = time.perf_counter(), 0
    with tempfile.TemporaryFile("w+") as out, tempfile.TemporaryFile("w+") as err:
        command = [program, *map(str, arguments)]
        process = psutil.Popen(command, stdout=out, stderr=err, env=os.environ | env)
        while process.poll() is None:
            peak = max(peak, process.memory_info().rss)
            time.sleep(0.02)
        seconds = time.perf_counter() - started
        out.seek(0)
        err.seek(0)
        if process.returncode:
            sys.exit(f"{' '.join(command)}\n{err.read()}")
        return Ran(seconds, peak / 1e6, out.read())


def markdown(headings: Sequence[object], rows: Iterable[Sequence[object]]) -> str:
    """A table whose first column is names, and the rest figures."""
    lines = [headings, ["---", *["--:"] * (len(headings) - 1)], *rows]
    return "\n".join("| " + " | ".join(map(str, line)) + " |" for line in lines)


def machine() -> str:
    return f"{os.cpu_count()} cores, {platform.system()}, Python {platform.python_version()}"
