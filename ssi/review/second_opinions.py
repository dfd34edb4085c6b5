"""The share of a project's disputes that two reviewers each decide."""

import hashlib
from collections.abc import Collection, Iterable
from typing import NamedTuple

from ssi.corpus.item import Item
from ssi.corpus.reviews import PLANTED, REVIEWED, UNDONE
from ssi.support.errors import InputError
from ssi.support.wording import counted, some


class SecondOpinions(NamedTuple):
    share: int = 0
    """In percent."""
    leads: Collection[str] = ()
    """Their decisions are final."""

    def is_due(self, item: Item) -> bool:
        """Whether it is in the share, and only one reviewer has decided it."""
        if not (self.share and item.disputed and item.review and item.review.status == REVIEWED):
            return False
        undone = {id_ for e in item.history if e.status == UNDONE for id_ in e.replaces}
        who, *others = {e.who for e in item.history if e.status == REVIEWED and e.id not in undone}
        is_drawn = int(hashlib.sha256(item.id.encode()).hexdigest(), 16) % 100 < self.share
        return is_drawn and not others and who not in (*self.leads, PLANTED)

    def check_none_is_due(self, items: Iterable[Item]) -> None:
        if ids := [item.id for item in items if self.is_due(item)]:
            raise InputError(
                f"not final: a second reviewer has yet to decide {counted(len(ids), 'item')} "
                f"({some(ids)}). The lead can change that share on their page"
            )
