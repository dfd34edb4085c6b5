"""People's decisions and notes, in a SQLite file that only ever grows."""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path

from ssi.corpus.reviews import UNDONE, Occurrence, Review
from ssi.formats import migrations
from ssi.support.errors import InputError, ResourceError

FORMAT = 3
_APPLICATION = 0x53534952  # "SSIR"
_TABLE = """CREATE TABLE log (
    entry INTEGER PRIMARY KEY,
    action INTEGER NOT NULL,  -- entries made in one step share it; an undo names the one it undoes
    item TEXT NOT NULL, lemma TEXT NOT NULL, text TEXT NOT NULL, position INTEGER NOT NULL,
    status TEXT NOT NULL,     -- reviewed, accepted, undone, or empty for a note
    senses TEXT NOT NULL, who TEXT NOT NULL, time TEXT NOT NULL, note TEXT NOT NULL,
    details TEXT              -- the event's other fields, as JSON; null in the rows of format 1
)"""
_IN_COLUMNS = {"status", "names", "who", "when", "note", "seen"}


@dataclass(eq=False)
class Thread:
    """The events of one word, whatever ids and texts it has had."""

    number: int
    """Its first entry."""
    last_seen: Occurrence
    events: list[Review] = field(default_factory=list)
    revision: int = 0
    """Its last entry."""


def is_review_file(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(16) == b"SQLite format 3\0"


def is_ssi_log(path: Path) -> bool:
    """Unlike `is_review_file`, it passes over other programs' databases and unreadable files."""
    with suppress(OSError):
        if is_review_file(path):
            with path.open("rb") as file:
                return file.read(72)[68:] == _APPLICATION.to_bytes(4)
    return False


class ReviewLog:
    def __init__(self, path: Path, create: bool = False) -> None:
        """Only with `create` is the file written to, or brought up to this format."""
        self.path = path
        self.threads: dict[int, Thread] = {}
        self.steps: dict[int, list[tuple[Thread, Review]]] = {}
        """The decisions of each action that has not been undone, the latest last."""
        self.last_entry = 0
        self._old = migrations.LogRows()
        if not (create or path.is_file()):
            raise InputError(f"{path}: No such file or directory")
        with self._transaction(writes=create) as db:
            application, version = (
                db.execute(f"PRAGMA {m}").fetchone()[0] for m in ("application_id", "user_version")
            )
            if create and not db.execute("SELECT 1 FROM sqlite_master").fetchone():
                db.execute(_TABLE)
                db.execute(f"PRAGMA application_id = {_APPLICATION}")
            elif application != _APPLICATION:
                raise InputError(f"{path}: not a file of SSI's decisions")
            elif version > FORMAT:
                raise InputError(f"{path}: a newer SSI wrote it (format {version}); upgrade SSI")
            elif create and version == 1:
                db.execute("ALTER TABLE log ADD COLUMN details TEXT")
            if create:
                db.execute(f"PRAGMA user_version = {FORMAT}")
            self._read(db)

    def refresh(self) -> None:
        """Take in what other processes have written."""
        with self._transaction() as db:
            self._read(db)

    @contextmanager
    def step(self, undoes: int = 0) -> Iterator[list[tuple[Thread | None, Review]]]:
        """A list to add events to, with the log up to date and locked. They are on disk after it."""
        with self._transaction(writes=True) as db:
            self._read(db)
            events: list[tuple[Thread | None, Review]] = []
            yield events
            opened: dict[Occurrence | None, int] = {}
            for entry, (thread, event) in enumerate(events, start=self.last_entry + 1):
                details = {k: v for k, v in event.as_json().items() if k not in _IN_COLUMNS}
                details["thread"] = (
                    thread.number if thread else opened.setdefault(event.seen, entry)
                )
                said = event.status, json.dumps(event.names), event.who, event.when, event.note
                action = undoes or self.last_entry + 1
                db.execute(
                    f"INSERT INTO log VALUES ({', '.join('?' * 12)})",
                    (entry, action, *(event.seen or ()), *said, json.dumps(details)),
                )
        self.refresh()

    def _read(self, db: sqlite3.Connection) -> None:
        rows = db.execute("SELECT * FROM log WHERE entry > ? ORDER BY entry", [self.last_entry])
        for row in rows:
            entry, action, *about, status, senses, who, time, note = row[:11]
            details = row[11] if len(row) > 11 else None
            seen = Occurrence(*about)
            event = Review(status, tuple(json.loads(senses)), who, time, note, seen)
            rest = json.loads(details or "{}")
            number = rest.pop("thread", None) or self._old.threads.setdefault(seen, entry)
            thread = self.threads.setdefault(number, Thread(number, seen))
            if details:
                events = [Review.from_json(event.as_json() | rest)]
            else:
                events = self._old.events(event, thread.events, entry)
            thread.events += events
            thread.last_seen, thread.revision, self.last_entry = seen, entry, entry
            if status == UNDONE:
                self.steps.pop(action, None)
            elif event.decides:
                self.steps.setdefault(action, []).append((thread, events[0]))

    @contextmanager
    def _transaction(self, writes: bool = False) -> Iterator[sqlite3.Connection]:
        try:
            with closing(sqlite3.connect(self.path, timeout=30, isolation_level=None)) as db:
                db.execute("PRAGMA synchronous = EXTRA")
                db.execute("BEGIN IMMEDIATE" if writes else "BEGIN")
                yield db
                db.execute("COMMIT")
        except sqlite3.OperationalError as error:
            raise ResourceError(f"cannot use {self.path}: {error}") from error
        except sqlite3.DatabaseError as error:
            raise InputError(f"{self.path}: not a file of SSI's decisions ({error})") from error
