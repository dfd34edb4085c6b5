"""A project that several people are at work on, kept up to date with its files."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from ssi.formats.answer_files import ENDING
from ssi.project.folder import Folder
from ssi.project.people import LEAD, People, Person
from ssi.project.project import Project
from ssi.review.desk import Desk
from ssi.review.seats import Claims, Seat
from ssi.review.session import ReviewSession
from ssi.support.files import Stamp, stamp
from ssi.support.home import PROJECT_FILE

_PATIENCE = 20
"""While people have work, at most one part in so many of the time goes to reading the project again."""


class Reading(NamedTuple):
    """The project, as it was read at one time."""

    session: ReviewSession
    files: dict[Path, Stamp]
    began: float
    ended: float


class Team:
    def __init__(self, project: Project) -> None:
        self.project, self.folder = project, Folder(project.folder)
        self._reading: Reading | None = None
        self._one_at_a_time = threading.Lock()
        self._desks: dict[str, Desk] = {}
        self._claims: Claims = {}

    @property
    def is_read(self) -> bool:
        return bool(self._reading)

    def catch_up(self, with_answers: bool = True, patiently: bool = False) -> Reading:
        """Settle what is new, if any file has changed. Meanwhile the others work on as they were.

        Without `with_answers`, answers that were given in the browser are no reason to.
        """
        now = self._reading
        if now and patiently and time.monotonic() < now.ended + _PATIENCE * (now.ended - now.began):
            return now
        if now and not self._is_outdated(now, with_answers):
            return now
        asked = time.monotonic()
        with self._one_at_a_time:
            if not self._reading or self._reading.began < asked:
                began, files = time.monotonic(), self._files()
                session = self.project.review()
                self._reading = Reading(session, files, began, time.monotonic())
            return self._reading

    def seat(self, person: Person, people: People) -> Seat:
        session = (self._reading or self.catch_up()).session
        return Seat(session, person.name, person.role == LEAD, self._claims, people.second_opinions)

    @contextmanager
    def desk(self, name: str) -> Iterator[Desk]:
        desk = self._desks.setdefault(name.casefold(), Desk(name, self.folder.annotations))
        with desk.lock:
            reading = self._reading or self.catch_up()
            desk.take_from(reading.session.panel, reading.began, reading.files)
            if desk.is_overtaken():
                reading = self.catch_up()
                desk.take_from(reading.session.panel, reading.began, reading.files)
            yield desk

    def _is_outdated(self, reading: Reading, with_answers: bool) -> bool:
        changed = reading.files.items() ^ self._files().items()
        return any(with_answers or not path.name.endswith(ENDING) for path, _ in changed)

    def _files(self) -> dict[Path, Stamp]:
        """All that a reading depends on, but for the log, which a review takes in by itself."""
        folder = self.folder
        within = (path for each in (folder.annotations, folder.reviews) for path in each.rglob("*"))
        paths = *within, folder.root / PROJECT_FILE, folder.corrections, *folder.config.files
        return {
            path: found
            for path in paths
            if not path.name.startswith(folder.log.name) and (found := stamp(path))
        }
