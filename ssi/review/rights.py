"""Who may do what."""

from collections.abc import Collection, Mapping
from enum import Enum, auto
from typing import NamedTuple

from ssi.corpus.item import Item
from ssi.corpus.standing import DIFFER
from ssi.work.events import ANNOTATOR, LEAD, REVIEWER, ROLES


class Person(NamedTuple):
    name: str
    role: str
    is_host: bool = False
    """Whether they started the page themselves, and so have the files and the commands anyway."""


class Act(Enum):
    WORK = auto()
    """Listing one's own queue, opening an item, writing a note, and undoing one's own step."""
    DECIDE = auto()
    ANNOTATE = auto()
    """Correcting the word of a task, and asking a pool for the next."""
    COMPARE = auto()
    """Seeing what all the uses of a word have been given."""
    OVERSEE = auto()
    """Accepting in bulk, exporting, and seeing and steering the whole project."""


_ROLES: Mapping[Act, Collection[str]] = {
    Act.WORK: ROLES,
    Act.DECIDE: ROLES,
    Act.ANNOTATE: [ANNOTATOR],
    Act.COMPARE: [REVIEWER, LEAD],
    Act.OVERSEE: [LEAD],
}


def why_not(
    person: Person, act: Act | None, item: Item | None = None, has_lead: bool = False
) -> str:
    """Why a person may not do something, or nothing if they may. No one may do what is no `Act`."""
    if not act or not (person.role in _ROLES[act] or (person.is_host and act is Act.OVERSEE)):
        return f"that is not for the role of {person.role}"
    if not item or person.role == LEAD:
        return ""
    if has_lead and item.reopened.startswith(DIFFER):
        return "reviewers differ on this item, so it is the lead's to settle"
    if act is Act.DECIDE and item.review and item.review.is_ruling:
        return f"{item.review.who} has ruled on this item, and only a lead can change that"
    return ""
