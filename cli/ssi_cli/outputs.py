"""Checks on an output, made before the work that it is to hold."""

import tempfile
from collections.abc import Iterable
from pathlib import Path

from ssi.errors import InputError
from ssi.formats.folder import check_folder


def check_output(path: Path, inputs: Iterable[Path | str | None], folder: bool = False) -> None:
    given = [Path(name) for name in inputs if name]
    if folder:
        check_folder(path, given)
    elif path.exists():
        if any(name.exists() and path.samefile(name) for name in given):
            raise InputError(f"{path} is one of the inputs; write to another file")
        if not path.is_file():
            raise InputError(f"cannot write {path}: it is not a file")
        if not path.stat().st_mode & 0o200:
            raise InputError(f"cannot write {path}: it is read-only")
    try:
        tempfile.TemporaryFile(dir=path.resolve().parent).close()
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from error
