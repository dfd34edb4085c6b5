"""Writing over a file. What SSI did not write, or would lose by it, is kept under another name."""

import hashlib
import itertools
from collections.abc import Callable, Collection
from pathlib import Path
from typing import NamedTuple

from ssi.support.cache import Store, text_key
from ssi.support.files import whole_file
from ssi.support.home import default_home
from ssi.work.events import KEY_LENGTH
from ssi.work.logs import receipts_of

_NOT_OURS = "SSI did not write it, or it has been changed since"
LOSES_REVIEWS = "it holds reviews that the new one lacks"


class Aside(NamedTuple):
    path: Path
    why: str

    def notice(self, replaced: Path) -> str:
        return f"The earlier {replaced} is kept as {self.path.name}, since {self.why}."


def replace_file(
    path: Path, write: Callable[[Path], object], events: Collection[str] = (), why_kept: str = ""
) -> Aside | None:
    """Have `write` make a draft, which takes the place of `path`. It gives where the old file went.

    `events` are the ids of the reviews that the new file holds. A key file has no place to say who
    wrote it, so SSI lists a digest of each file that it writes, with those ids. If that list is
    lost, an old file is only kept when it need not be. `why_kept` is any other reason to keep it.
    """
    written, target, aside = Store(default_home() / "written", "files"), path.resolve(), None
    with whole_file(path) as draft:
        write(draft)
        new = _digest(draft)
        written.put({new: sorted(events)})
        if target.is_file() and target.stat().st_size and (old := _digest(target)) != new:
            held = written.get([old]).get(old)
            keys = {id_[:KEY_LENGTH] for id_ in events}  # which earlier versions listed
            loses_reviews = held is not None and not set(held) <= keys.union(events)
            if why := why_kept or LOSES_REVIEWS * loses_reviews or _NOT_OURS * (held is None):
                aside = Aside(free_name(target), why)
                target.rename(aside.path)
    receipts_of(path).unlink(missing_ok=True)  # of a log that once had this name
    return aside


def free_name(path: Path) -> Path:
    """`out.old1.key.txt` for `out.key.txt`, so that it still opens as what it is."""
    stem, dot, ending = path.name[1:].partition(".")
    names = (f"{path.name[0]}{stem}.old{number}{dot}{ending}" for number in itertools.count(1))
    return next(each for each in map(path.with_name, names) if not each.exists())


def _digest(path: Path) -> int:
    with path.open("rb") as file:
        return text_key(hashlib.file_digest(file, "sha256").hexdigest())
