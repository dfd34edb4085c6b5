"""A project that people are at work on in the browser, kept up to date with its files and its log."""

import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from ssi.project.folder import Folder
from ssi.review.desk import Desk, Desks
from ssi.review.pool import Loans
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
_PATIENCE_A_SECOND = 3
"""A pool waits so many times as long for each second that settling takes, since pages are slow then."""
_WORTH_WEIGHING = 0.02
"""The share of a pool's items that must have new answers first, but at least five."""


class Reading:
    """The project, as it was read at one time."""

    def __init__(self, folder: Folder, review: Callable[[], ReviewSession], loans: Loans) -> None:
        self.folder, self.began = folder, time.monotonic()
        self._files, self.batches = _stamps(folder), _batches(folder)
        self.session = review()
        self._log = self.session.panel.logs[0]
        self.desks = Desks(self.session.panel, self._log, self.session.first_prospects, loans)
        self._records = _runs(folder), self._log.lost()
        self._read = {event.id for event in self.session.panel.stored.events}
        self.weighed_at = 0
        """How many new answers its pool had when they were last sent to be weighed."""
        self.ended = time.monotonic()
        self.seconds = self.ended - self.began

    def is_recent(self, patience: float = _PATIENCE) -> bool:
        return time.monotonic() < self.ended + min(patience, _PATIENCE) * self.seconds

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
        self._loans, self._background = Loans(), ThreadPoolExecutor(1)

    def catch_up(self, with_answers: bool = True) -> Reading:
        """Settle what is new, if anything has changed. Meanwhile the others work on as they were."""
        asked = time.monotonic()
        if (reading := self.reading) and not reading.is_outdated(with_answers):
            return reading
        with self._one_at_a_time:
            now = self.reading
            if not now or (now.began < asked and (now is reading or now.is_outdated(with_answers))):
                now = self.reading = Reading(Folder(self.folder.root), self._review, self._loans)
            return now

    def place_of(self, person: Person, is_listing: bool = False) -> Seat | Desk:
        """One who `is_listing` their queue gets what is new, but a busy reviewer not at every time."""
        reading = self.reading or self.catch_up()
        if person.role == ANNOTATOR:
            return self._desk_of(person, reading, is_listing)
        if is_listing:
            seat = Seat(reading.session, person, self._claims)
            is_soon = reading.is_recent()
            is_busy = any(seat.is_open(item, False) for item in list(seat.ledger.workload(False)))
            reading = self.catch_up(person.role == LEAD or not (is_soon and is_busy))
        return Seat(reading.session, person, self._claims)

    def _desk_of(self, person: Person, reading: Reading, is_listing: bool) -> Desk:
        """One who lists their tasks gets the next from a pool, and waits for it only if they must."""
        # A new batch may deal what the pool would offer. One that cannot be read is tried once.
        if reading.desks.pool.size and reading.batches != (batches := _batches(self.folder)):
            reading.batches = batches
            reading = self.catch_up(with_answers=False)
        desk, pool = Desk(reading.desks, person), reading.desks.pool
        if is_listing and desk.is_pooled:
            with desk.ledger.turn():
                has_work, left = desk.next_task(), pool.budget_left(desk.ledger.log.rules)
            if not (has_work and self._one_at_a_time.locked()):
                reading = self.catch_up(with_answers=not has_work and left > 0)
        elif is_listing:
            reading = self.catch_up(with_answers=False)
        self._weigh_new_answers(reading)
        return Desk(reading.desks, person)

    def _weigh_new_answers(self, reading: Reading) -> None:
        """Nobody waits for it. If it fails, it is tried again after as many answers more."""
        given, size = reading.desks.pool.unweighed, reading.desks.pool.size
        is_due = given - reading.weighed_at >= max(5, _WORTH_WEIGHING * size)
        is_soon = reading.is_recent(_PATIENCE_A_SECOND * max(1, reading.seconds))
        if is_due and not (is_soon or self._one_at_a_time.locked()):
            reading.weighed_at = given
            self._background.submit(self.catch_up)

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


def _batches(folder: Folder) -> set[Path]:
    return set(folder.annotations.glob("[!.]*/"))


def _runs(folder: Folder) -> dict[Path, Stamp | None]:
    return {path: stamp(path) for path in (folder.root / "history").rglob("*.jsonl")}
