"""SemCor's brown1 and brown2, with a fifth of the polysemous words in dispute.

SSI_DATA=folder uv run python benchmarks/scale.py
"""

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


def adjudicate(made: Path, name: str, *options: object) -> tuple[Ran, bytes]:
    output = made.with_name(f"{name}.key.txt")
    cache = str(made.with_suffix(".cache"))
    ran = ssi("adjudicate", *panel(made, "a", "b"), "-o", output, *options, SSI_CACHE=cache)
    print(f"{name}: {ran.seconds:.0f} s", flush=True)
    return ran, output.read_bytes()


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        tenth, whole = simulated(Path(folder), 10), simulated(Path(folder), 1)
        runs = {
            "A tenth": adjudicate(tenth, "tenth"),
            "The whole": adjudicate(whole, "first"),
            "The whole again, with `--jobs 3`": adjudicate(whole, "second", "--jobs", 3),
        }
        cached = sum(path.stat().st_size for path in whole.with_suffix(".cache").iterdir())
    (small, _), (first, keys), (second, keys_again) = runs.values()
    rows = [
        [name, f"{len(written.splitlines()):,}", f"{ran.seconds:.0f}", f"{ran.megabytes:.0f}"]
        for name, (ran, written) in runs.items()
    ]
    print(markdown(["Run", "Words", "Seconds", "Python, MB"], rows))
    print(f"Growth: {first.seconds / small.seconds:.1f} times")
    print(
        f"Second run: {first.seconds / second.seconds:.1f} times as fast, cache {cached / 1e6:.0f} MB"
    )
    print(f"Same output: {keys == keys_again}. {machine()}")


if __name__ == "__main__":
    main()
