"""Files of JSON Lines that are only added to, and that tell when they have lost a line.

Each file has one writer, so copies of a project merge by taking all their files. Once a line is on
disk, its id is added to a file of receipts. An id that has a receipt and no line has been lost. A
last line that is cut short and has no receipt was never confirmed, and is passed over.
"""

import os
import re
import threading
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

import msgspec

from ssi.support.errors import InputError, writing
from ssi.support.files import Stamp, read_bytes, stamp
from ssi.support.wording import digest

FORMAT = 1
_HEADER = re.compile(rb'(?:\xef\xbb\xbf)?\{"ssi_log": ?(\d+)\}')
_ENDS = (b"\n", b"\r")
_LEFT_BY_GIT = (b"<<<<<<<", b"=======", b">>>>>>>", b"|||||||")


class _HasId(Protocol):
    @property
    def id(self) -> str: ...


R = TypeVar("R", bound=_HasId)


class _File(NamedTuple):
    stamp: Stamp | None
    ids: set[str]
    damaged: dict[str, str]
    """Where each line is that cannot be read, by a digest of it."""


def json_line(record: object) -> bytes:
    """With a space after each comma and colon, so that a person can read it."""
    return msgspec.json.format(msgspec.json.encode(record), indent=0)


def is_journal(start: bytes) -> bool:
    return bool(_HEADER.match(start))


class Journal(Generic[R]):
    """The records of some files. `files` and `receipts` list those that there are now."""

    def __init__(
        self, kind: Any, files: Callable[[], Iterable[Path]], receipts: Callable[[], Iterable[Path]]
    ) -> None:
        self.records: list[R] = []
        """In the order in which they were found. One that its file has lost since is still here."""
        self._decoder = msgspec.json.Decoder(kind)
        self._paths, self._receipts = files, receipts
        self._files: dict[Path, _File] = {}
        self._ids: dict[int, str] = {}
        """By the hash of each line that has been read, so that no line is parsed twice."""
        self._confirmed: dict[str, set[str]] = defaultdict(set)
        """By a file's name: the ids that it has been seen to hold, or that a receipt says it did."""
        self._receipts_read: dict[Path, Stamp | None] = {}
        self._lock = threading.RLock()
        self.refresh()

    def refresh(self) -> None:
        """Take in what has been written since the last time, by any process."""
        with self._lock:
            self._files = {path: self._read(path) for path in sorted(self._paths())}

    def append(self, path: Path, records: Sequence[R], receipts: Iterable[Path]) -> None:
        """They are on disk when it returns. The caller keeps other writers of the file out."""
        ids = dict.fromkeys(record.id for record in records)
        with writing(path):
            _add_lines(path, list(map(json_line, records)))
            for each in receipts:
                with each.open("ab") as file:
                    file.write("".join(f"\n{id_} {path.name}" for id_ in ids).encode())

    def lost(self) -> dict[str, str]:
        """By id: where each record was that no file has now, or that cannot be read."""
        with self._lock:
            self._read_receipts()
            self.refresh()
            held = set[str]().union(*(file.ids for file in self._files.values()))
            lost = {id_: name for name, ids in self._confirmed.items() for id_ in ids - held}
            return lost | {k: v for file in self._files.values() for k, v in file.damaged.items()}

    def is_whole(self, path: Path) -> bool:
        """Whether a file had all its lines when it was last read. A new one has."""
        with self._lock:
            if not self._receipts_read:
                self._read_receipts()
            file = self._files.get(path) or _File(None, set(), {})
            return self._confirmed[path.name] <= file.ids and not file.damaged

    def _read_receipts(self) -> None:
        for path in self._receipts():
            if self._receipts_read.get(path) != (now := stamp(path)):
                self._receipts_read[path] = now
                for line in read_bytes(path).decode(errors="replace").splitlines():
                    id_, _, name = line.partition(" ")
                    if name and id_.isalnum():
                        self._confirmed[name].add(id_)

    def _read(self, path: Path) -> _File:
        now = stamp(path)
        if (before := self._files.get(path)) and before.stamp == now:
            return before
        found = _File(now, set(), {})
        lines = read_bytes(path).splitlines(keepends=True) if now else []
        for number, line in enumerate(map(bytes.strip, lines), start=1):
            if id_ := self._ids.get(hash(line)):
                found.ids.add(id_)
            elif header := _HEADER.fullmatch(line):
                if int(header[1]) > FORMAT:
                    raise InputError(
                        f"{path}: a newer SSI wrote it (format {int(header[1])}); upgrade"
                    )
            elif line and not line.startswith(_LEFT_BY_GIT):
                try:
                    record = self._decoder.decode(line)
                except (ValueError, RecursionError):
                    if lines[number - 1].endswith(_ENDS):
                        found.damaged[digest(line)] = f"{path.name}, line {number}"
                    continue
                self.records.append(record)
                self._ids[hash(line)] = record.id
                found.ids.add(record.id)
        self._confirmed[path.name] |= found.ids
        return found


def _add_lines(path: Path, lines: list[bytes]) -> None:
    """What a killed process left of a last line is taken off first."""
    path.parent.mkdir(exist_ok=True)
    with path.open("a+b") as file:
        file.seek(max(0, file.tell() - 1))
        if file.read() not in (b"", *_ENDS):
            file.seek(0)
            if _is_json(last := file.read().splitlines()[-1]):
                lines = [b"", *lines]
            else:
                file.truncate(file.tell() - len(last))
        if not file.seek(0, os.SEEK_END):
            lines = [b'{"ssi_log": %d}' % FORMAT, *lines]
        file.write(b"".join(line + b"\n" for line in lines))
        file.flush()
        os.fsync(file.fileno())


def _is_json(line: bytes) -> bool:
    with suppress(ValueError, RecursionError):
        return msgspec.json.decode(line) is not None
    return False
