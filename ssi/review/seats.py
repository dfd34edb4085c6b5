"""One person's place at a review that others share: which items are theirs to decide."""

import time
from dataclasses import dataclass, field

from ssi.corpus.item import Item
from ssi.corpus.reviews import standing_decisions
from ssi.review.second_opinions import SecondOpinions
from ssi.review.session import ReviewSession
from ssi.support.errors import StaleError

_HELD_SECONDS = 15 * 60

Claims = dict[str, tuple[str, float]]
"""By an item's id: who has opened it, and when."""


@dataclass
class Seat:
    session: ReviewSession
    name: str
    is_lead: bool = True
    claims: Claims = field(default_factory=dict)
    second_opinions: SecondOpinions = field(default_factory=SecondOpinions)

    def is_second_opinion(self, item: Item) -> bool:
        """Whether this person is to decide, unseen, an item that one other has reviewed."""
        is_own = item.review and item.review.who == self.name
        return not (self.is_lead or is_own) and self.second_opinions.is_due(item)

    def is_open(self, item: Item, blind: bool) -> bool:
        waits = self.session.work[blind].get(item) is False or self.is_second_opinion(item)
        return waits and not self._why_not(item)

    def take(self, item: Item) -> None:
        """An undecided item is this person's while they have it open, for up to a while."""
        self.leave()
        if not item.review or self.is_second_opinion(item):
            if why := self._why_not(item):
                raise StaleError(why)
            self.claims[item.id] = self.name, time.monotonic()

    def leave(self) -> None:
        for id_ in [id_ for id_, (who, _) in self.claims.items() if who == self.name]:
            del self.claims[id_]

    def _why_not(self, item: Item) -> str:
        choices = {frozenset(event.names) for event in standing_decisions(item.history)}
        if item.reopened and len(choices) > 1 and not self.is_lead:
            return "reviewers differ on this item, so it is the lead's to settle"
        who, since = self.claims.get(item.id, (self.name, 0))
        is_held = who != self.name and time.monotonic() - since < _HELD_SECONDS
        return f"{who} is reviewing this item" if is_held else ""
