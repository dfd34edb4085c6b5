"""Checks on an output, made before the work that it is to hold."""

import tempfile
from collections.abc import Iterable
from pathlib import Path

from ssi.errors import InputError


def check_output(path: Path, inputs: Iterable[Path | str | None]) -> None:
    for given in map(Path, filter(None, inputs)):
        if path.exists() and given.exists() and path.samefile(given):
            raise InputError(f"{path} is one of the inputs; write to another file")
    if path.exists() and not path.is_file():
        raise InputError(f"cannot write {path}: it is not a file")
    if path.exists() and not path.stat().st_mode & 0o200:
        raise InputError(f"cannot write {path}: it is read-only")
    try:
        tempfile.TemporaryFile(dir=path.resolve().parent).close()
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from error
