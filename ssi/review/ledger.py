"""Items or tasks, kept in step with a log: what people do goes to the log, and comes back from it."""

import secrets
import threading
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Generic, TypeVar

from msgspec import Struct

from ssi.corpus.item import Item
from ssi.corpus.panel import Panel
from ssi.language.sentences import same_sentence
from ssi.lexicon.inventory import Inventory
from ssi.review.rights import Person
from ssi.support.errors import StaleError
from ssi.support.wording import digest
from ssi.work.events import NOTED, UNDONE, Event, live, now, standing_notes
from ssi.work.logs import Log
from ssi.work.occurrences import Occurrence
from ssi.work.tasks import Task, is_note

S = TypeVar("S", Item, Task)


class Seen(Struct, frozen=True):
    """What a page showed of an item. It sends this back with an act, which then means what was seen."""

    lemma: str
    text: str
    position: int
    edition: str
    decisions: str = ""
    """A digest of the item's decisions and undos. A note makes no one's view stale."""
    is_second_opinion: bool = False

    @classmethod
    def of(cls, item: Item, inventory: Inventory, is_second_opinion: bool = False) -> "Seen":
        decisions = digest([event.key for event in item.history if not is_note(event)])
        return cls(*item.occurrence[1:], inventory.history.current, decisions, is_second_opinion)

    def check_is_of(self, item: Item, inventory: Inventory) -> None:
        """Its sentence may have been corrected since, and its senses renumbered. No more may differ."""
        is_known = self.edition in (inventory.history.editions or [""])
        is_same_word = self.lemma == item.lemma and same_sentence(self.text, item.sentence.text)
        if not (is_known and is_same_word):
            raise StaleError("this item has changed since the page showed it, so nothing was saved")

    def event(self, status: str, id_: str) -> Event:
        word = Occurrence(id_, self.lemma, self.text, self.position)
        return Event(status, seen=word, edition=self.edition)


class Ledger(Generic[S]):
    """It is not for two threads at once: take a `turn`."""

    def __init__(self, panel: Panel, log: Log) -> None:
        self.panel, self.log, self._lock = panel, log, threading.RLock()
        self._steps: dict[str, dict[str, list[tuple[S, Event]]]] = defaultdict(dict)
        """By person: the events of each step that they made on a page."""
        self._taken = 0
        self._take_in()

    def _place(self, events: Sequence[Event]) -> Mapping[S, Sequence[Event]]:
        """Those of some events that are about its own items or tasks."""
        raise NotImplementedError

    def _add(self, subject: S, events: Sequence[Event]) -> None:
        raise NotImplementedError

    def _signed(self, event: Event, subject: S, person: Person) -> Event:
        """With its author, and with what it is about."""
        raise NotImplementedError

    def _stands(self, event: Event, subject: S) -> bool:
        raise NotImplementedError

    @contextmanager
    def turn(self) -> Iterator[None]:
        """Within it, the ledger is this thread's alone, and has all that any process has logged."""
        with self._lock:
            self.log.journal.refresh()
            self._take_in()
            yield

    @contextmanager
    def step(self, person: Person) -> Iterator[Callable[[S, Event], None]]:
        """A function that adds an event. No one else writes meanwhile, and all are on disk after it."""
        with self._lock:
            with self.log.step() as events:
                self._take_in()
                when, step = now(), secrets.token_hex(6)

                def add(subject: S, event: Event) -> None:
                    can_be_undone = event.status not in (NOTED, UNDONE)
                    own = event.step or step * can_be_undone
                    event = event.but(when=when, role=person.role, step=own)
                    events.append(self._signed(event, subject, person))

                yield add
            self._take_in()

    def note_on(self, subject: S, person: Person) -> str:
        return "\n".join(note.note for note in self.own_notes(subject, person))

    def note(self, subject: S, person: Person, text: str, before: str) -> None:
        """`text` is an edit of `before`. What was written elsewhere since is kept beside it."""
        with self.step(person) as add:
            current = self.note_on(subject, person)
            if current != before and not text.startswith(current):
                text = "\n".join(filter(None, [current, text.removeprefix(before).strip()]))
            if text != current:
                notes = live(subject.history, NOTED)
                own = (note.key for note in notes if self._is_own(note, subject, person))
                add(subject, Event(NOTED, note=text, replaces=tuple(own)))

    def last_step(self, person: Person, sample: str = "") -> str:
        """The latest of this person's steps of which anything stands. A sample undoes only its own."""
        steps = self._steps[person.name.casefold()]
        for step in sorted(steps, key=lambda step: steps[step][0][1].when, reverse=True):
            if any(
                self._stands(e, subject) for subject, e in steps[step] if sample in ("", e.sample)
            ):
                return step
        return ""

    def undo(self, person: Person, step: str, sample: str = "") -> list[tuple[S, Event]]:
        """Take back the last step, and give its events. Notes stay."""
        with self.step(person) as add:
            if not step or step != self.last_step(person, sample):
                raise StaleError("there have been changes elsewhere, so nothing was undone")
            undone = self._steps[person.name.casefold()][step]
            for subject, event in undone:
                add(subject, Event(UNDONE, replaces=(event.key,)))
        return undone

    def own_notes(self, subject: S, person: Person) -> list[Event]:
        return [e for e in standing_notes(subject.history) if self._is_own(e, subject, person)]

    def _is_own(self, note: Event, subject: S, person: Person) -> bool:
        """Someone who annotates and also reviews has a note in each role."""
        is_task = isinstance(subject, Task)
        return note.who.casefold() == person.name.casefold() and bool(note.task) == is_task

    def _take_in(self) -> None:
        events = self.log.events[self._taken :]
        self._taken += len(events)
        for subject, own in self._place(events).items() if events else ():
            known = {event.key for event in subject.history}
            if new := [event for event in own if event.key not in known]:
                self._add(subject, new)
            for event in (event for event in own if event.step):
                steps = self._steps[event.who.casefold()]
                steps.setdefault(event.step, []).append((subject, event))
