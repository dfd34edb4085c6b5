"""A person at work on a panel: their steps go to a log, and the log's events to the items."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from datetime import UTC, datetime

from ssi.corpus.decisions import Decision
from ssi.corpus.histories import add_events
from ssi.corpus.item import Item
from ssi.corpus.panel import Panel
from ssi.corpus.reviews import (
    ACCEPTED,
    NOTE,
    REVIEWED,
    UNDONE,
    Review,
    decision_ids,
    note_by,
    standing_decisions,
    standing_notes,
)
from ssi.engine.log import ReviewLog, Thread
from ssi.engine.matching import match
from ssi.engine.stored import report_unmatched
from ssi.lexicon.senses import Sense
from ssi.support.errors import StaleError
from ssi.support.progress import Progress


class Reviewer:
    def __init__(self, name: str, log: ReviewLog, panel: Panel, progress: Progress) -> None:
        self.name, self.log, self._inventory = name, log, panel.inventory
        self.sample = ""
        """The spot check in progress. Only its own steps can then be undone."""
        self.on_change: Callable[[Item], None] = lambda _: None
        """It hears of each item whose history grows, through this process or another."""
        self._by_occurrence = {item.occurrence: item for item in panel.items()}
        self._items: dict[Thread, Item] = {}
        self._threads: dict[Item, Thread] = {}
        self._taken_to = 0
        self._take_in_log()
        strays = (thread for thread in log.threads.values() if thread not in self._items)
        report_unmatched(log.path, [(t.last_seen, tuple(t.events)) for t in strays], progress)

    def refresh(self) -> None:
        self.log.refresh()
        self._take_in_log()

    def note_on(self, item: Item) -> str:
        return note_by(self.name, item.history)

    def decide(
        self,
        item: Item,
        senses: Sequence[Sense],
        seen: int,
        suggested: Sequence[Sense] | None = None,
        is_second: bool = False,
    ) -> None:
        """`seen` is the revision that the person was looking at. A second opinion replaces nothing."""
        with self._step() as add:
            own = item.review and (item.review.who, item.review.status) == (self.name, REVIEWED)
            if own and set(item.reviewed) == set(senses):
                return  # as when a request is repeated
            if revision(item) != seen:
                raise StaleError("this item was decided elsewhere, so your decision was not saved")
            event = Review(
                REVIEWED, _keys(senses), replaces=() if is_second else decision_ids(item.history)
            )
            add(
                item,
                replace(
                    event,
                    suggested=None if suggested is None else _keys(suggested),
                    sample=self.sample,
                ),
            )

    def note(self, item: Item, text: str, before: str) -> None:
        with self._step() as add:
            if (text := merged_note(self.note_on(item), before, text)) != self.note_on(item):
                own = (note.id for note in standing_notes(item.history) if note.who == self.name)
                add(item, Review(NOTE, note=text, replaces=tuple(own)))

    def accept(self, decisions: Iterable[Decision]) -> int:
        """Accept suggestions unseen, but for those that someone has decided meanwhile."""
        with self._step() as add:
            waiting = [d for d in decisions if not standing_decisions(d.item.history)]
            for d in waiting:
                add(d.item, Review(ACCEPTED, _keys(d.senses), confidence=d.confidence))
        return len(waiting)

    def last_step(self) -> int:
        """The latest of this person's actions of which anything still stands, or 0."""
        for action in reversed(self.log.steps):
            for item, event in self._decided_in(action):
                if event.who != self.name or self.sample not in ("", event.sample):
                    break
                if event.id in (e.id for e in standing_decisions(item.history)):
                    return action
        return 0

    def undo(self, action: int) -> list[tuple[Item, Review]]:
        """Take back the last step's decisions, and give them. Notes stay."""
        with self._step(undoes=action) as add:
            if not action or action != self.last_step():
                raise StaleError("there have been changes elsewhere, so nothing was undone")
            undone = list(self._decided_in(action))
            for item, event in undone:
                add(item, Review(UNDONE, replaces=(event.id,)))
        return undone

    def _decided_in(self, action: int) -> Iterator[tuple[Item, Review]]:
        return ((self._items[t], event) for t, event in self.log.steps[action] if t in self._items)

    @contextmanager
    def _step(self, undoes: int = 0) -> Iterator[Callable[[Item, Review], None]]:
        with self.log.step(undoes) as events:
            self._take_in_log()
            now = datetime.now(UTC).isoformat(timespec="microseconds")
            edition = self._inventory.history.current
            yield lambda item, event: events.append(
                (
                    self._threads.get(item),
                    replace(event, who=self.name, when=now, seen=item.occurrence, edition=edition),
                )
            )
        self._take_in_log()

    def _take_in_log(self) -> None:
        if self._taken_to == self.log.last_entry:
            return
        changed = [t for t in self.log.threads.values() if t.revision > self._taken_to]
        new = [thread for thread in changed if thread not in self._items]
        found = {t: item for t in new if (item := self._by_occurrence.get(t.last_seen))}
        if len(found) < len(new) or not self._taken_to:
            free = (item for item in self._by_occurrence.values() if item not in self._threads)
            found = match({t: t.last_seen for t in sorted(new, key=lambda t: t.revision)}, free)
        self._items |= found
        self._threads |= {item: thread for thread, item in found.items()}
        for thread in changed:
            if item := self._items.get(thread):
                add_events(item, thread.events, self._inventory)
                self.on_change(item)
        self._taken_to = self.log.last_entry


def merged_note(now: str, before: str, text: str) -> str:
    """`text` is an edit of `before`. What was written elsewhere since is kept beside it."""
    if now == before or text.startswith(now):
        return text
    return "\n".join(filter(None, [now, text.removeprefix(before).strip()]))


def revision(item: Item) -> int:
    """It grows with each decision and undo. A note makes no one's view of the item stale."""
    return sum(event.status != NOTE for event in item.history)


def _keys(senses: Iterable[Sense]) -> tuple[str, ...]:
    return tuple(sense.key for sense in senses)
