"""One copy of a project, among its clones. Each writes only files of its own, so that they merge."""

import itertools
import secrets
from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property, partial
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct

from ssi.support.errors import writing
from ssi.support.files import stamp, write_text
from ssi.support.home import LOGS
from ssi.support.wording import file_name
from ssi.work.events import Event
from ssi.work.journal import Journal
from ssi.work.logs import Log

_FOR_GIT = {
    ".gitignore": ["/result.jsonl", "/result.old*.jsonl"],
    # The same copy may write on two branches, and two people may add rows to the corrections.
    ".gitattributes": [
        f"/{pattern} merge=union"
        for pattern in (f"{LOGS}/*", "history/*", "corrections.csv", "result.jsonl")
    ],
}


class _Identity(Struct):
    name: str
    is_first: bool
    """Whether the project was made here."""
    inode: int
    """That of `.ssi`, which stays when the folder is moved, and changes when it is copied."""


class ProjectCopy:
    def __init__(self, root: Path) -> None:
        self.root, self.scratch = root, root / ".ssi"
        """For this copy alone: its name, its locks, who is invited, and the result before the last."""
        self._was_used = self.scratch.is_dir()

    @cached_property
    def identity(self) -> _Identity:
        """It is made when something is first written."""
        file = self.scratch / "copy.json"
        with writing(self.scratch):
            self.scratch.mkdir(exist_ok=True)
            inode = self.scratch.stat().st_ino
            with suppress(FileNotFoundError, msgspec.DecodeError):
                stored = msgspec.json.decode(file.read_bytes(), type=_Identity)
                if stored.inode == inode:
                    return stored
            is_new = not any(map(Path.exists, [file, self.root / LOGS, self.root / "history"]))
            is_first = is_new and self._was_used and not _may_be_a_clone(self.root)
            identity = _Identity(secrets.token_hex(4), is_first, inode)
            (self.scratch / ".gitignore").write_text("*\n")
            for name, lines in _FOR_GIT.items() if is_new else ():
                _add_missing(self.root / name, lines)
        write_text(file, msgspec.json.encode(identity).decode())
        return identity

    def journal(self, kind: Any, folder: str) -> Journal[Any]:
        """The files that all copies have written in a folder."""
        shared, own = self.root / folder, self.scratch / f"{folder}.receipts"
        logs = partial(shared.rglob, "*.jsonl")
        return Journal(kind, logs, lambda: filter(stamp, [*shared.rglob("*.receipts"), own]))

    def append(
        self, journal: Journal[Any], folder: str, author: str, records: Sequence[Any]
    ) -> None:
        """One receipt goes to the project's clones, and one stays where git cannot take it back.

        A file that has lost lines is left alone, so that restoring it loses nothing newer.
        """
        name, shared = self.identity.name, self.root / folder
        receipts = shared / f"{name}.receipts", self.scratch / f"{folder}.receipts"
        stem = f"{file_name(author.casefold())}-{name}"
        files = (shared / f"{stem}{f'-{k}' if k else ''}.jsonl" for k in itertools.count())
        journal.append(next(filter(journal.is_whole, files)), records, receipts)


class ProjectLog(Log):
    """A file for each person in each copy."""

    def __init__(self, copy: ProjectCopy) -> None:
        super().__init__(copy.journal(Event, LOGS), copy.root / LOGS, copy.scratch / "log.lock")
        self._copy = copy

    def write(self, who: str, events: Sequence[Event]) -> None:
        self._copy.append(self.journal, LOGS, who, events)


def _may_be_a_clone(root: Path) -> bool:
    """For a project of an earlier version, which each of its clones may upgrade apart."""
    configs = (folder / ".git" / "config" for folder in [root.resolve(), *root.resolve().parents])
    has_remote = any(b"[remote " in file.read_bytes() for file in configs if stamp(file))
    return has_remote and any(root.glob("annotations/*"))


def _add_missing(file: Path, lines: list[str]) -> None:
    there = file.read_bytes() if file.is_file() else b""
    if missing := [line for line in lines if line.encode() not in there.splitlines()]:
        start = "\n" if there and not there.endswith(b"\n") else ""
        file.write_bytes(there + (start + "\n".join(missing) + "\n").encode())
