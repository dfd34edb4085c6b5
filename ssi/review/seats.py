"""One reviewer's place at a review that others may share: which items are theirs to decide."""

import time
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from operator import attrgetter

from ssi.corpus.decisions import Decision
from ssi.corpus.item import Item
from ssi.engine.final import needs_second_opinion
from ssi.review.ledger import Seen
from ssi.review.rights import Act, Person, why_not
from ssi.review.scope import is_unreviewed
from ssi.review.session import ReviewSession
from ssi.support.errors import InputError, StaleError
from ssi.work.events import ACCEPTED, LEAD, REVIEWED, Event, decision_keys, standing_decisions

_HELD_SECONDS = 15 * 60

Claims = dict[str, tuple[str, float]]
"""By an item's id: who has opened it, and when."""


@dataclass
class Seat:
    ledger: ReviewSession
    person: Person
    claims: Claims = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.sample, self.rules = self.ledger.sample, self.ledger.panel.rules

    def subject(self, id_: str) -> Item:
        if id_ not in self.ledger.items:
            raise InputError(f"no item '{id_}' in this review")
        return self.ledger.items[id_]

    def as_shown(self, item: Item) -> Item:
        return item

    def is_second_opinion(self, item: Item) -> bool:
        """Whether this person is to decide, unseen, an item that one other has reviewed."""
        if not item.review or item.review.who == self.person.name or self.person.role == LEAD:
            return False
        return needs_second_opinion(item, self.rules.second_opinion_share)

    def is_open(self, item: Item, blind: bool) -> bool:
        waits = self.ledger.workload(blind).get(item) is False or self.is_second_opinion(item)
        return waits and not self._why_not(item, Act.WORK)

    def take(self, item: Item) -> None:
        """An undecided item is this person's while they have it open, for up to a while."""
        self.leave()
        if not item.review or self.is_second_opinion(item):
            if why := self._why_not(item, Act.WORK):
                raise StaleError(why)
            self.claims[item.id] = self.person.name, time.monotonic()

    def leave(self) -> None:
        for id_ in [id_ for id_, (who, _) in self.claims.items() if who == self.person.name]:
            del self.claims[id_]

    def decide(self, item: Item, keys: Sequence[str], seen: Seen) -> None:
        """A second opinion replaces nothing, since its author saw no other decision."""
        session, inventory = self.ledger, self.ledger.panel.inventory
        if self.sample:  # the check is of what the result holds now
            session.update()
        event = seen.event(REVIEWED, item.id).but(names=tuple(keys), sample=self.sample)
        with session.step(self.person) as add:
            if self._has_decided_so(item, event):
                return  # as when a request is repeated
            if why := self._why_not(item, Act.DECIDE):
                raise StaleError(f"{why}, so your decision was not saved")
            if seen.decisions != Seen.of(item, inventory).decisions:
                raise StaleError("this item was decided elsewhere, so your decision was not saved")
            if is_unreviewed(item) and seen.edition == inventory.history.current:
                event = event.but(suggested=tuple(s.key for s in session.decisions[item].senses))
            is_second = seen.is_second_opinion or self.is_second_opinion(item)
            add(item, event.but(replaces=() if is_second else decision_keys(item.history)))
        self.leave()

    def accept(self, decisions: Iterable[Decision]) -> int:
        """Accept suggestions unseen, but for those that someone has decided meanwhile."""
        with self.ledger.step(self.person) as add:
            waiting = [d for d in decisions if not standing_decisions(d.item.history)]
            for d in waiting:
                keys, answers = tuple(sense.key for sense in d.senses), d.item.answer_keys
                add(d.item, Event(ACCEPTED, keys, confidence=d.confidence, answers=answers))
        return len(waiting)

    def _has_decided_so(self, item: Item, event: Event) -> bool:
        said = attrgetter("status", "edition", "seen")
        own = item.review and (item.review.who, item.review.role) == self.person[:2] and item.review
        return bool(own and said(own) == said(event) and set(own.names) == set(event.names))

    def _why_not(self, item: Item, act: Act) -> str:
        who, since = self.claims.get(item.id, (self.person.name, 0))
        is_held = who != self.person.name and time.monotonic() - since < _HELD_SECONDS
        refusal = why_not(self.person, act, item, bool(self.rules.appointments))
        return refusal or (f"{who} is reviewing this item" if is_held else "")
