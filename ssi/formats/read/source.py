"""A file to be read, and the options that say how."""

import hashlib
import io
import os
import re
import time
import zipfile
import zlib
from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from functools import cached_property
from pathlib import Path
from typing import Any, TypeVar, cast

from ssi.support.decoding import decode, encoding_of
from ssi.support.files import read_bytes, stamp
from ssi.support.home import project_folder
from ssi.work.corrections import Corrections
from ssi.work.events import REVIEWED, Event

T = TypeVar("T")
_HEAD = 20_000


@dataclass(frozen=True)
class ReadOptions:
    """What files may leave open."""

    layer: str | None = None
    feature: str | None = None
    encoding: str | None = None
    columns: Mapping[str, str] = field(default_factory=dict)
    """A table's own heading for each of SSI's columns, such as `text`."""
    annotators: Collection[str] = ()
    """Only these vote, if any are named."""
    labels: Collection[str] | None = None
    """The project's own names for senses. If empty, any text is one."""
    unanswered: bool = False
    """Whether a table may have words and no answers, as one that is yet to be annotated does."""
    may_be_empty: bool = False
    """Whether files may have no items, as a share of a review in which nothing fell does."""
    corrections: Corrections = field(default_factory=dict)
    """The rows of a project's `corrections.csv`."""
    events: Sequence[Event] = ()
    """Those of a project's logs, which answer tasks and correct sentences."""
    text_cells: Sequence[Event] = ()
    """The sentences in a project's review sheets, whose corrections hold for these files too."""

    def names(self, annotator: str) -> bool:
        return annotator.casefold() in map(str.casefold, self.annotators)


def folder_of(file: Path) -> str:
    """A digest of a file's folder. In a project it is the folder within it, which can then be moved."""
    place = file.resolve().parent
    place = place.relative_to(root) if (root := project_folder(place)) else place
    return hashlib.sha256(os.fsencode(place.as_posix())).hexdigest()[:8]


@dataclass(eq=False)
class Source:
    path: Path
    data: bytes
    annotator: str = ""
    """Whose answers it holds, if it does not say."""
    options: ReadOptions = field(default_factory=ReadOptions)
    in_collection: bool = False
    """It came in a folder or a zip, which `annotator` is the name of."""
    type_system: bytes | None = None
    _parsed: dict[object, Any] = field(default_factory=dict)

    @classmethod
    def of(cls, path: Path, encoding: str | None = None) -> "Source":
        return cls(path, read_bytes(path), options=ReadOptions(encoding=encoding))

    @cached_property
    def folder(self) -> Path:
        return self.path.parent

    @cached_property
    def writer(self) -> Event:
        """The file as the author of its edits: its name stands for a person who has not signed."""
        saved, folder = self._saved().isoformat(timespec="microseconds"), folder_of(self.path)
        return Event(REVIEWED, (), self.path.name, saved, file=self.path.name, folder=folder)

    def _saved(self) -> datetime:
        """A workbook says when it was saved, to the second. Its file's time changes with each copy."""
        moment = min(time.time(), (stamp(self.path) or [time.time_ns()])[0] / 1e9)
        written = datetime.fromtimestamp(moment, UTC)
        with suppress(zipfile.BadZipFile, zlib.error, KeyError, ValueError, IndexError):
            with (
                zipfile.ZipFile(io.BytesIO(self.data)) as book,
                book.open("docProps/core.xml") as file,
            ):
                about = file.read(_HEAD)
            said = re.findall(rb"modified[^<>]*>([\dT:-]{19})", about)[0]
            saved = min(datetime.now(UTC), datetime.fromisoformat(f"{said.decode()}Z"))
            return max(saved, min(written, saved + timedelta(seconds=1)))
        return written

    @cached_property
    def text(self) -> str:
        return decode(self.data, self.path, self.options.encoding)

    @cached_property
    def head(self) -> str:
        """Enough of the start to tell the format by, even if the file is no text."""
        encoding = encoding_of(self.data, self.path, self.options.encoding)
        return self.data[:_HEAD].decode(encoding, "replace").lstrip()

    def parsed(self, parse: Callable[["Source"], T]) -> T:
        """What `parse` makes of it, which recognising and reading it then share."""
        if parse not in self._parsed:
            self._parsed[parse] = parse(self)
        return cast(T, self._parsed[parse])

    def line(self, number: int) -> str:
        return f"{self._path_as_text}, line {number}"

    @cached_property
    def _path_as_text(self) -> str:
        return str(self.path)
