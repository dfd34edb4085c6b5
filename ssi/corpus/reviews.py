"""What people did about an item, as events, and which of them stand.

The log, a result, a spreadsheet and the graph all carry these events. They are only ever added to,
so `merge` gives the same history from any copies of them, in any order.
"""

import hashlib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, fields
from typing import Any, NamedTuple

import regex

from ssi.language.sentences import packed
from ssi.language.words import UNSPACED

REVIEWED, ACCEPTED, NOTE, UNDONE = "reviewed", "accepted", "", "undone"
PLANTED = "known answers"
"""The author of the answers that `--known` gives."""


class Occurrence(NamedTuple):
    """A word in its sentence, as a person saw it."""

    item: str
    lemma: str
    text: str
    position: int
    """Of the word in the text, counting no spaces."""

    @classmethod
    def at(cls, item: str, lemma: str, text: str, start: int) -> "Occurrence":
        return cls(item, lemma, text, len(packed(text[:start])))

    @property
    def has_context(self) -> bool:
        if UNSPACED.search(self.text):
            return len(packed(self.text)) > len(self.lemma) + 2
        return len(self.text.split()) > len(self.lemma.split("_"))

    def reads_as(self, now: "Occurrence") -> bool:
        """Whether what was decided about this one holds for the word as it is now."""
        same = self.position == now.position and packed(self.text) == packed(now.text)
        return same or not self.has_context or self.is_recut(now)

    def is_recut(self, now: "Occurrence") -> bool:
        """Whether it is the same word of the same text, which has been cut into other sentences."""
        a, b = packed(self.text), packed(now.text)
        before = sorted((a[: self.position], b[: now.position]), key=len)
        after = sorted((a[self.position :], b[now.position :]), key=len)
        return (
            before[1].endswith(before[0])
            and after[1].startswith(after[0])
            and (before[0] == before[1] or _ends_sentence(before[1].removesuffix(before[0])))
            and (after[0] == after[1] or _ends_sentence(after[0]))
        )


def _ends_sentence(text: str) -> bool:
    return bool(regex.search(r"(?r)\p{Sentence_Terminal}\W*$", text[-8:]))


@dataclass(frozen=True, slots=True)
class Review:
    """One thing that a person did: a decision, a note, or taking a decision back."""

    status: str
    names: tuple[str, ...] = ()
    """The senses decided for. None: no sense fits."""
    who: str = ""
    when: str = ""
    note: str = ""
    seen: Occurrence | None = None
    replaces: tuple[str, ...] = ()
    """The ids of the events that its author saw, and set aside."""
    folder: str = ""
    """For an edit found in a file: a digest of its folder, since files' names may be alike."""
    confidence: float | None = None
    """Of a suggestion that was accepted."""
    suggested: tuple[str, ...] | None = None
    """What the result held before anyone had reviewed the item, where that is known."""
    sample: str = ""
    """The spot check that drew the item."""
    edition: str = ""
    """Of the project's own inventory, whose labels `names` are."""

    @property
    def id(self) -> str:
        # A file's time is only when it was last saved, and an edit stays the same through that.
        moment = self.replaces if self.folder else self.when
        said = self.status, self.names, self.note, self.who, moment
        return hashlib.sha256(repr(said).encode()).hexdigest()[:12]

    @property
    def decides(self) -> bool:
        return self.status in (REVIEWED, ACCEPTED)

    def as_json(self) -> dict[str, Any]:
        given = ((field, getattr(self, field.name)) for field in fields(self))
        return {field.name: value for field, value in given if value != field.default}

    @classmethod
    def from_json(cls, given: Mapping[str, Any]) -> "Review":
        typed: dict[str, Any] = {
            name: tuple(value) if isinstance(value, list) else value
            for name, value in given.items()
        }
        typed["seen"] = given.get("seen") and Occurrence(*given["seen"])
        return cls(**typed)


History = tuple[Review, ...]
"""An item's events, the earliest first."""


def merge(*histories: Iterable[Review]) -> History:
    """Each event once. Of its copies, the one saved last and in most detail is kept."""
    events: dict[str, Review] = {}
    for event in (event for history in histories for event in history):
        kept = events.setdefault(event.id, event)
        later = (event.when, len(event.replaces)) > (kept.when, len(kept.replaces))
        # A file that has been moved is where it was read last.
        if later or (event.when == kept.when and kept.folder not in ("", event.folder)):
            events[event.id] = event
    return tuple(event for _, event in sorted(events.items(), key=lambda e: (e[1].when, e[0])))


def standing_decisions(history: History) -> list[Review]:
    """Several, where people decided without seeing each other's. Looking outranks accepting."""
    decisions = _standing(history, (REVIEWED, ACCEPTED))
    return [event for event in decisions if event.status == REVIEWED] or decisions


def standing_notes(history: History) -> list[Review]:
    """The latest of each author. An empty one erases its author's note."""
    return [event for event in _standing(history, (NOTE,)) if event.note]


def note_by(who: str, history: History) -> str:
    return "\n".join(event.note for event in standing_notes(history) if event.who == who)


def decision_ids(history: History) -> tuple[str, ...]:
    """What a decision replaces, when it is made with this history in view."""
    return tuple(event.id for event in history if event.decides)


def _standing(history: History, statuses: tuple[str, ...]) -> list[Review]:
    if not history:
        return []
    undone = {id_ for event in history if event.status == UNDONE for id_ in event.replaces}
    live = [event for event in history if event.status in statuses and event.id not in undone]
    replaced = {id_ for event in live for id_ in event.replaces}
    # A file's later edit overwrites its earlier one. In a log, each event names those that it
    # replaces, so two that name neither are from two logs, even under one login name.
    latest = {(e.who, e.folder or e.id, e.status): e for e in live if e.id not in replaced}
    return sorted(latest.values(), key=lambda event: event.when)
