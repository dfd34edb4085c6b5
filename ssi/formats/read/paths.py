"""From the paths that a user names to the files that they stand for."""

import glob
import io
import re
import zipfile
import zlib
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from ssi.formats.read.source import ReadOptions, Source
from ssi.support.errors import InputError, LimitError
from ssi.support.files import MAX_BYTES, read_bytes

TYPE_SYSTEM = "TypeSystem.xml"
PROJECT_FOLDERS = ("annotation", "curation")
"""In INCEpTION's export, each has a folder for a document, and there a file for a user."""
_ENDINGS = re.compile(
    r"(\.(key|keys|txt|ans|csv|tsv|xlsx|xml|xmi|json|jsonl|sgml|conllup?|conll|zip))+$",
    re.IGNORECASE,
)
_UNREADABLE_ZIP = (zipfile.BadZipFile, zlib.error, OSError, EOFError, RuntimeError, ValueError)

Named = tuple[Path, list[Source]]
"""A path, and the files that it stands for."""


class _Member(NamedTuple):
    path: Path
    size: int
    read: Callable[[], bytes]


def named_files(paths: Sequence[Path], options: ReadOptions) -> Iterator[Named]:
    """A file's annotator is its name, or where names repeat, its whole path."""
    paths = [match for path in paths for match in _expanded(path) if match.name != TYPE_SYSTEM]
    if twice := [path for path, n in Counter(path.resolve() for path in paths).items() if n > 1]:
        raise InputError(f"{twice[0]} is given twice")
    names = Counter(stem(path.name).casefold() for path in paths)
    for path in paths:
        annotator = stem(path.name) if names[stem(path.name).casefold()] == 1 else str(path)
        if path.is_dir() or is_zip(path) or (not path.exists() and _archive(path)):
            files = _collection(path)
            types = {name.parent: files.pop(name) for name in [*files] if name.name == TYPE_SYSTEM}
            found = [
                Source(name, data, annotator, options, True, types.get(name.parent))
                for name, data in files.items()
            ]
        elif (data := read_bytes(path)) and not data.isspace():
            found = [Source(path, data, annotator, options)]
        else:
            raise InputError(f"{path}: the file is empty")
        yield path, found


def stem(name: str) -> str:
    return _ENDINGS.sub("", name)


def is_zip(path: Path) -> bool:
    return path.suffix.lower() == ".zip"


def _expanded(path: Path) -> list[Path]:
    """Windows' shells leave `annotators/*` to the program."""
    matches = [] if path.exists() else sorted(glob.glob(str(path)))  # noqa: PTH207
    return [Path(match) for match in matches] or [path]


def _archive(path: Path) -> Path | None:
    return next((part for part in (path, *path.parents) if is_zip(part)), None)


def _collection(path: Path) -> dict[Path, bytes]:
    """The files of a folder, a zip, or a zip's folder such as `semcor.zip/brown2`."""
    try:
        members = _wanted(path, _listing(path))
        _check_size(path, members)
        # INCEpTION zips each XMI file with its type system.
        members = [
            inner
            for member in members
            for inner in (_zipped(member.path, member.read()) if is_zip(member.path) else [member])
        ]
        _check_size(path, members)
        return {member.path: member.read() for member in members}
    except _UNREADABLE_ZIP as error:
        raise InputError(f"{path}: not a readable zip file or folder ({error})") from error


def _listing(path: Path) -> list[_Member]:
    if path.is_dir():
        files = (file for file in sorted(path.rglob("*")) if file.is_file())
        return [_Member(file, file.stat().st_size, partial(read_bytes, file)) for file in files]
    archive = _archive(path) or path
    folder = "".join(f"/{part}" for part in path.relative_to(archive).parts) + "/"
    return [
        member
        for member in _zipped(archive, read_bytes(archive))
        if folder in f"/{member.path.relative_to(archive).as_posix()}/"
    ]


def _zipped(path: Path, data: bytes) -> list[_Member]:
    packed = zipfile.ZipFile(io.BytesIO(data))
    return sorted(
        (
            _Member(path / entry.filename.lstrip("/"), entry.file_size, partial(packed.read, entry))
            for entry in packed.infolist()
            if not entry.is_dir()
        ),
        key=lambda member: str(member.path),
    )


def _wanted(path: Path, members: list[_Member]) -> list[_Member]:
    """Without hidden files; and of an INCEpTION project, only what its users annotated."""
    hidden = re.compile(r"(^|/)\.\w")
    members = [m for m in members if not hidden.search("/".join(m.path.parts[len(path.parts) :]))]
    if not any(member.path.match("exportedproject*.json") for member in members):
        return members
    if annotated := [m for m in members if m.path.parent.parent.name in PROJECT_FOLDERS]:
        return annotated
    raise InputError(
        f"{path}: this INCEpTION project holds its annotations only in INCEpTION's own form. "
        "Export it again, with UIMA CAS JSON as the secondary format"
    )


def _check_size(path: Path, members: list[_Member]) -> None:
    if sum(member.size for member in members) > MAX_BYTES:
        raise LimitError(f"{path}: holds over {MAX_BYTES // 10**6:,} MB")
