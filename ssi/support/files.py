"""Reading a file within the size limit, and writing one whole or not at all."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from stat import S_ISREG

from ssi.support.drafts import draft_beside
from ssi.support.errors import InputError, LimitError, writing

MAX_BYTES = 1_000_000_000
Stamp = tuple[int, int]


def read_bytes(path: Path) -> bytes:
    try:
        if path.stat().st_size > MAX_BYTES:
            raise LimitError(f"{path}: over the limit of {MAX_BYTES // 10**6:,} MB for one file")
        return path.read_bytes()
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from error


def has_conflict(data: bytes) -> bool:
    """Whether git has marked a conflict in a file."""
    return (data.startswith(b"<<<<<<< ") or b"\n<<<<<<< " in data) and b"\n>>>>>>> " in data


def stamp(path: Path) -> Stamp | None:
    """What changes when a file does. It is `None` if there is no such file."""
    with suppress(OSError):
        status = path.stat()
        return (status.st_mtime_ns, status.st_size) if S_ISREG(status.st_mode) else None
    return None


@contextmanager
def whole_file(path: Path) -> Iterator[Path]:
    """A draft to write to. It takes the place of `path` only once it is complete."""
    target = path.resolve()
    with writing(path), draft_beside(target) as draft:
        # A private file stays private when it is replaced.
        draft.touch(mode=0o600 if target.exists() else 0o666)
        if target.exists():
            shutil.copymode(target, draft)
        yield draft
        with draft.open("rb+") as file:
            os.fsync(file.fileno())
        draft.replace(target)


def write_text(path: Path, text: str) -> None:
    with whole_file(path) as draft:
        draft.write_text(text, encoding="utf-8", newline="")
