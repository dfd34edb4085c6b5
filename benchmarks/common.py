"""What the benchmarks share: the research data, and `ssi` as a process."""

import os
import platform
import subprocess
import sys
import tempfile
import time
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import NamedTuple
from unittest.mock import patch

import psutil

from ssi.methods.combined import weights

SSI = str(Path(sys.executable).with_name("ssi"))
SYSTEMS = ("esc", "bem", "ewiser")
EIGHT = (*SYSTEMS, "ares", "generationary", "glossbert", "lmms", "syntagrank")
if "SSI_DATA" not in os.environ:
    sys.exit("Set SSI_DATA to the folder of research data; see docs/resources.md.")
DATA = Path(os.environ["SSI_DATA"]).resolve()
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


def ssi(*arguments: object, program: str = SSI, cwd: Path | None = None, **env: str) -> Ran:
    started, peak = time.perf_counter(), 0
    with tempfile.TemporaryFile("w+") as out, tempfile.TemporaryFile("w+") as err:
        command = [program, *map(str, arguments)]
        process = psutil.Popen(command, stdout=out, stderr=err, cwd=cwd, env=os.environ | env)
        while process.poll() is None:
            peak = max(peak, process.memory_info().rss)
            time.sleep(0.02)
        seconds = time.perf_counter() - started
        out.seek(0)
        err.seek(0)
        if process.returncode:
            sys.exit(f"{' '.join(command)}\n{err.read()}")
        return Ran(seconds, peak / 1e6, out.read())


@contextmanager
def site(*arguments: object, program: str = SSI, **env: str) -> Iterator[str]:
    """The address of a page, for as long as it is served."""
    command = [program, *map(str, arguments), "--no-browser"]
    with subprocess.Popen(
        command, stderr=subprocess.PIPE, text=True, env=os.environ | env
    ) as process:
        try:
            yield next(
                line.split()[2] for line in process.stderr or () if line.startswith("Serving at")
            )
        finally:
            process.kill()


def simulated(folder: Path, every: int) -> Path:
    """Every so many documents of SemCor, with a fifth of the polysemous words in dispute."""
    with zipfile.ZipFile(SEMCOR) as archive:
        names = [n for n in archive.namelist() if n.endswith(".xml") and "/brownv/" not in n]
        archive.extractall(folder / f"semcor{every}", sorted(names)[::every])
    made = folder / f"panel{every}"
    ssi("simulate", folder / f"semcor{every}", "--rate", 0.2, "--adverbs", "--seed", 1, "-o", made)
    return made


def markdown(headings: Sequence[object], rows: Iterable[Sequence[object]]) -> str:
    """A table whose first column is names, and the rest figures."""
    lines = [headings, ["---", *["--:"] * (len(headings) - 1)], *rows]
    return "\n".join("| " + " | ".join(map(str, line)) + " |" for line in lines)


def machine() -> str:
    return f"{os.cpu_count()} cores, {platform.system()}, Python {platform.python_version()}"
