"""A project that people are at work on in the browser, kept up to date with its files and its log."""

import threading
import time
from collections.abc import Callable
from pathlib import Path

from ssi.project.folder import Folder
from ssi.review.desk import Desk, Desks
from ssi.review.rights import Person
from ssi.review.seats import Claims, Seat
from ssi.review.session import ReviewSession
from ssi.support.files import Stamp, stamp
from ssi.support.home import PROJECT_FILE
from ssi.work.corrections import is_correction
from ssi.work.events import ANNOTATOR, LEAD
from ssi.work.tasks import is_note

_PATIENCE = 20
"""While reviewers have work, at most one part in so many of the time goes to settling new answers."""


class Reading:
    """The project, as it was read at one time."""

    def __init__(self, folder: Folder, review: Callable[[], ReviewSession]) -> None:
        self.folder, self.began = folder, time.monotonic()
        self._files = _stamps(folder)
        self.session = review()
        self._log = self.session.panel.logs[0]
        self.desks = Desks(self.session.panel, self._log)
        self._records = _runs(folder), self._log.lost()
        self._read = {event.id for event in self.session.panel.stored.events}
        self.ended = time.monotonic()

    def is_outdated(self, with_answers: bool) -> bool:
        """Decisions and notes are no reason, since a review takes those in by itself."""
        records = _runs(self.folder), self._log.lost()
        if self._files != _stamps(self.folder) or self._records != records:
            return True
        new = (event for event in self._log.events if event.id not in self._read)
        return any(is_correction(e) or (with_answers and e.task and not is_note(e)) for e in new)


class Team:
    def __init__(self, folder: Path, review: Callable[[], ReviewSession]) -> None:
        """`review` reads the project, settles what is new, and opens a review of it."""
        self.folder, self._review = Folder(folder), review
        self.reading: Reading | None = None
        self._one_at_a_time = threading.Lock()
        self._claims: Claims = {}

    def catch_up(self, with_answers: bool = True) -> Reading:
        """Settle what is new, if anything has changed. Meanwhile the others work on as they were."""
        asked = time.monotonic()
        if (reading := self.reading) and not reading.is_outdated(with_answers):
            return reading
        with self._one_at_a_time:
            if not self.reading or self.reading.began < asked:
                self.reading = Reading(Folder(self.folder.root), self._review)
            return self.reading

    def place_of(self, person: Person, is_listing: bool = False) -> Seat | Desk:
        """One who `is_listing` their queue gets what is new, but a busy reviewer not at every time."""
        reading = self.reading or self.catch_up()
        if person.role == ANNOTATOR:
            reading = self.catch_up(with_answers=False) if is_listing else reading
            return Desk(reading.desks, person)
        if is_listing:
            seat = Seat(reading.session, person, self._claims)
            is_soon = time.monotonic() < reading.ended + _PATIENCE * (reading.ended - reading.began)
            is_busy = any(seat.is_open(item, False) for item in list(seat.ledger.workload(False)))
            reading = self.catch_up(person.role == LEAD or not (is_soon and is_busy))
        return Seat(reading.session, person, self._claims)

    def host(self, name: str, is_listing: bool) -> Seat:
        """The seat of one who has started `ssi review`. They are the lead if the project says so."""
        reading = self.catch_up() if is_listing or not self.reading else self.reading
        role = reading.session.panel.rules.role_of(name)
        return Seat(reading.session, Person(name, role, is_host=True), self._claims)


def _stamps(folder: Folder) -> dict[Path, Stamp | None]:
    """Those of all the files that people give a project."""
    within = (path for each in (folder.annotations, folder.reviews) for path in each.rglob("*"))
    paths = *within, folder.root / PROJECT_FILE, folder.corrections, *folder.config.files
    return {path: found for path in paths if (found := stamp(path))}


def _runs(folder: Folder) -> dict[Path, Stamp | None]:
    return {path: stamp(path) for path in (folder.root / "history").rglob("*.jsonl")}
