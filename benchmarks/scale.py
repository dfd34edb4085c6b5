"""SemCor's brown1 and brown2 to JSON Lines, with a fifth of the polysemous words in dispute.

    SSI_DATA=folder uv run python benchmarks/scale.py [PART…]

The parts are `again`, `whole` and `tenfold`.
"""

import hashlib
import re
import sys
import tempfile
from pathlib import Path

from common import Ran, machine, panel, simulated, ssi


def adjudicate(made: Path, *options: object) -> tuple[Ran, str]:
    """The run, and a digest of its output. The cache is empty at a panel's first run."""
    output, cache = made.with_suffix(".jsonl"), str(made.with_suffix(".cache"))
    ran = ssi("adjudicate", *panel(made, "a", "b"), "-o", output, *options, SSI_CACHE=cache)
    with output.open("rb") as file:
        return ran, hashlib.file_digest(file, "sha256").hexdigest()


def again(folder: Path) -> str:
    first, written = adjudicate(made := simulated(folder, 10))
    second, rewritten = adjudicate(made, "--jobs", 3)
    return (
        f"a second run of a tenth is {first.seconds / second.seconds:.1f} times as fast, "
        f"and the same: {written == rewritten}"
    )


def whole(folder: Path) -> str:
    ran, _digest = adjudicate(made := simulated(folder, 1))
    runs = {"deciding": ran, "`check` of the result": ssi("check", made.with_suffix(".jsonl"))}
    return "; ".join(
        f"{name}, {r.seconds:.0f} s and {r.megabytes:.0f} MB" for name, r in runs.items()
    )


def tenfold(folder: Path) -> str:
    """Under `majority`, which shows in minutes what holding the corpus takes."""
    one, made = folder / "panel1", folder / "copies"
    (made / "annotators").mkdir(parents=True)
    sources = panel(one if one.exists() else simulated(folder, 1), "a", "b")
    for source, copy in zip(sources, panel(made, "a", "b"), strict=True):
        body = re.sub(r"<[?/]?(xml|corpus).*?>", "", source.read_text())
        body = "".join(body.replace("br-", f"{k}-") for k in range(10))
        copy.write_text(f"<corpus>{body}</corpus>" if source.suffix == ".xml" else body)
    return f"{adjudicate(made, '--method', 'majority', '--no-cache')[0].megabytes:.0f} MB"


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        for part in again, whole, tenfold:
            if part.__name__ in (sys.argv[1:] or [part.__name__]):
                print(f"{part.__name__}: {part(Path(scratch))}", flush=True)
    print(machine())
