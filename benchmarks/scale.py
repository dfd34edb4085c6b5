"""SemCor's brown1 and brown2, with a fifth of the polysemous words in dispute.

SSI_DATA=folder uv run python benchmarks/scale.py
"""

import hashlib
import tempfile
import zipfile
from pathlib import Path

from common import SEMCOR, Ran, machine, markdown, panel, ssi


def simulated(folder: Path, every: int) -> Path:
    """A panel from every so many documents."""
    with zipfile.ZipFile(SEMCOR) as archive:
        names = [n for n in archive.namelist() if n.endswith(".xml") and "/brownv/" not in n]
        archive.extractall(folder / f"semcor{every}", sorted(names)[::every])
    made = folder / f"panel{every}"
    ssi("simulate", folder / f"semcor{every}", "--rate", 0.2, "--adverbs", "--seed", 1, "-o", made)
    return made


def adjudicate(made: Path, ending: str, *options: object) -> tuple[Ran, str]:
    """The run, and a digest of its output. Each input and ending starts with an empty cache."""
    output, cache = made.with_suffix(ending), made.with_suffix(f"{ending}.cache")
    ran = ssi("adjudicate", *panel(made, "a", "b"), "-o", output, *options, SSI_CACHE=str(cache))
    with output.open("rb") as file:
        return ran, hashlib.file_digest(file, "sha256").hexdigest()


def measure(tenth: Path, whole: Path, ending: str) -> dict[str, str]:
    small, _ = adjudicate(tenth, ending)
    first, written = adjudicate(whole, ending)
    cached = sum(path.stat().st_size for path in whole.with_suffix(f"{ending}.cache").iterdir())
    second, again = adjudicate(whole, ending, "--jobs", 3)
    changed, _ = adjudicate(whole, ending, "--min-confidence", 0.5)
    return {
        "First run, seconds": f"{first.seconds:.0f}",
        "Python, MB": f"{max(ran.megabytes for ran in (first, second, changed)):,.0f}",
        "Time against a tenth of the input": f"{first.seconds / small.seconds:.1f}",
        "Second run, times as fast": f"{first.seconds / second.seconds:.1f}",
        "The same output": "yes" if written == again else "NO",
        "With a setting changed, times as fast": f"{first.seconds / changed.seconds:.1f}",
        "Cache, MB": f"{cached / 1e6:.0f}",
    }


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        tenth, whole = simulated(Path(folder), 10), simulated(Path(folder), 1)
        keys, lines = (measure(tenth, whole, ending) for ending in (".key", ".jsonl"))
    rows = [[name, keys[name], lines[name]] for name in keys]
    print(markdown(["", "To a key file", "To JSON Lines"], rows))
    print(machine())


if __name__ == "__main__":
    main()
