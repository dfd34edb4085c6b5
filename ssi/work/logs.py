"""The one home of people's events. Annotators, reviewers and the lead all write the same kind of log."""

import threading
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from operator import attrgetter
from pathlib import Path
from typing import Any

from filelock import FileLock

from ssi.support.errors import InputError, writing
from ssi.support.files import stamp
from ssi.support.wording import counted, some
from ssi.work.events import LOSS_ACCEPTED, Event, now
from ssi.work.journal import Journal, is_journal
from ssi.work.rules import ProjectRules


class Log:
    """Some files of events, which any number of threads and processes may add to."""

    def __init__(self, journal: Journal[Event], name: Path, lock: Path) -> None:
        self.journal, self.name, self.events = journal, name, journal.records
        self.others: list[Journal[Any]] = []
        """Journals whose losses are named, and accepted, along with its own."""
        self._threads, self._processes = threading.RLock(), FileLock(lock)
        self._rules, self._ruled_to = ProjectRules(), 0

    def write(self, who: str, events: Sequence[Event]) -> None:
        """Add events to the file of their author."""
        raise NotImplementedError

    @property
    def rules(self) -> ProjectRules:
        with self._threads:
            events = self.events[self._ruled_to :]
            self._rules, self._ruled_to = self._rules.after(events), self._ruled_to + len(events)
            return self._rules

    @contextmanager
    def step(self) -> Iterator[list[Event]]:
        """A list to add events to, with the log up to date and locked. They are on disk after it."""
        with self._threads, self._locked():
            self.journal.refresh()
            events: list[Event] = []
            yield events
            by_author = defaultdict(list)
            for event in events:
                by_author[event.who].append(event.identified())
            for who, own in by_author.items():
                self.write(who, own)
            self.journal.refresh()

    def keep(self, events: Iterable[Event]) -> None:
        """Add those that it lacks, so that they outlast the files that they were found in."""
        identity = attrgetter("id", "role", "cell", "folder")
        known = set(map(identity, self.events))
        new = {identity(e): e for e in map(Event.identified, events) if identity(e) not in known}
        if new:
            with self.step() as step:
                known = set(map(identity, self.events))
                step += (event for each, event in new.items() if each not in known)

    def accept_losses(self, who: str) -> None:
        with self.step() as step:
            if lost := self.lost():
                step.append(Event(LOSS_ACCEPTED, (), who, now(), replaces=tuple(sorted(lost))))

    def lost(self) -> dict[str, str]:
        """As in `Journal`, but for the losses that have been accepted."""
        lost = {k: v for each in (self.journal, *self.others) for k, v in each.lost().items()}
        accepted = {id_ for e in self.events if e.status == LOSS_ACCEPTED for id_ in e.replaces}
        return {id_: where for id_, where in lost.items() if id_ not in accepted}

    def _locked(self) -> AbstractContextManager[object]:
        with writing(self.name):
            return self._processes.acquire()


class LogFile(Log):
    """A log outside a project: one file for all its authors, with its receipts hidden beside it."""

    def __init__(self, path: Path) -> None:
        journal = Journal[Event](Event, lambda: [path], lambda: filter(stamp, [receipts_of(path)]))
        super().__init__(journal, path, path.with_name(f".{path.name}.lock"))

    @classmethod
    def opened(cls, path: Path) -> "LogFile":
        """For writing. A log that was moved or deleted has left receipts that are not the new one's."""
        if not path.exists():
            receipts_of(path).unlink(missing_ok=True)
        with (log := cls(path)).step():
            log.write("", [])
        return log

    def write(self, who: str, events: Sequence[Event]) -> None:
        with suppress(FileNotFoundError), self.name.open("rb") as file:
            if len(start := file.read(100)) > len("{ssi_log: 1}") and not is_journal(start):
                raise InputError(f"{self.name} is no log of SSI's, or is no longer; move it away")
        self.journal.append(self.name, events, [receipts_of(self.name)])


def losses_of(logs: Iterable[Log]) -> list[str]:
    """What to say of the lines that some logs have lost, if they have lost any."""
    lost = Counter(where for log in logs for where in log.lost().values())
    files = [f"{counted(count, 'line')} of {where}" for where, count in sorted(lost.items())]
    advice = (
        "If git has that on another branch or in a stash, it returns with it. Otherwise restore "
        "the file from a copy, or give the lines up by adding --accept-loss to `ssi adjudicate`"
    )
    return [f"A log has lost some work: {some(files)}. {advice}."] if lost else []


def is_log(path: Path) -> bool:
    """A log that has been emptied or overwritten is still known by its receipts."""
    with suppress(OSError), path.open("rb") as file:
        return is_journal(file.read(100)) or receipts_of(path).is_file()
    return False


def receipts_of(path: Path) -> Path:
    return path.with_name(f".{path.name}.receipts")
