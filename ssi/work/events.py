"""One act of one person, and which of an item's acts stand.

Logs, results, sheets and the graph all carry these events. They are only ever added to, so `merge`
gives the same history from any copies of them, in any order.
"""

from collections.abc import Callable, Iterable, Sequence
from datetime import UTC, datetime
from itertools import chain
from typing import Annotated, Any, Self

from msgspec import Meta, Struct, structs

from ssi.language.sentences import packed
from ssi.support.wording import digest
from ssi.work.occurrences import Occurrence

ANSWERED, REVIEWED, ACCEPTED, NOTED, UNDONE = "answered", "reviewed", "accepted", "noted", "undone"
"""The acts on an item."""
CORRECTED, APPOINTED, SHARE_SET, LOSS_ACCEPTED = "corrected", "appointed", "share", "loss accepted"
BUDGET_SET = "budget"
"""With the four before it: the acts on a whole project."""
_ACTS = (
    *(ANSWERED, REVIEWED, ACCEPTED, NOTED, UNDONE),
    *(CORRECTED, APPOINTED, SHARE_SET, LOSS_ACCEPTED, BUDGET_SET),
)
ANNOTATOR, REVIEWER, LEAD = ROLES = ("annotator", "reviewer", "lead")
PLANTED = "known answers"
"""The author of the answers that `--known` gives."""
KEY_LENGTH = 12


class Event(Struct, frozen=True, omit_defaults=True):
    """One thing that a person did, with what they saw when they did it."""

    status: Annotated[str, Meta(pattern=f"^({'|'.join(_ACTS)})$")]
    names: tuple[str, ...] = ()
    """The senses that were chosen, and none if no sense fits. In a budget: who may spend it."""
    who: str = ""
    when: str = ""
    note: str = ""
    role: str = ""
    reading: tuple[str, str] | None = None
    """In an answer: the lemma and the part of speech, each only if the annotator corrected it."""
    value: str = ""
    """In an act on a project: the corrected sentence, the new lead, the share or the budget."""

    seen: Occurrence | None = None
    edition: str = ""
    """The edition of the project's own inventory, whose labels `names` are."""
    answers: tuple[tuple[str, ...], ...] | None = None
    """In an acceptance: the senses of each answer that the item had."""
    confidence: float | None = None
    """In an acceptance: that of the suggestion."""
    suggested: tuple[str, ...] | None = None
    """What the result held before anyone had reviewed the item, where that is known."""
    replaces: tuple[str, ...] = ()
    """The keys of the events that its author saw, and set aside."""

    task: str = ""
    """The task that an annotator was doing."""
    sample: str = ""
    """The spot check that drew the item."""
    step: str = ""
    """Events that a page made together share it, and are undone together."""
    file: str = ""
    folder: str = ""
    cell: str = ""
    """For an edit in a file: its name, a digest of its folder, and which of its cells was edited."""
    follows: tuple[str, ...] = ()
    """The key of what that cell held before, which the edit withdraws."""
    id: str = ""

    @property
    def key(self) -> str:
        """The start of its id, by which the other events of its item name it."""
        if self.id:
            return self.id[:KEY_LENGTH]
        # A file's time is only when it was last saved, so two copies of one edit must not use it.
        moment = self.replaces if self.file or self.folder else self.when
        act = "" if self.status == NOTED else self.status, self.names, self.note, self.who, moment
        rest = self.follows, self.reading, self.value
        return digest(act + rest if any(rest) else act, KEY_LENGTH)

    @property
    def decides(self) -> bool:
        return self.status in (REVIEWED, ACCEPTED)

    @property
    def is_ruling(self) -> bool:
        return self.status == REVIEWED and self.role == LEAD

    def but(self, **changes: Any) -> Self:
        return structs.replace(self, **changes)

    def identified(self) -> Self:
        """With an id that no other event has anywhere, made from the act and from its word."""
        if self.id:
            return self
        word = self.seen and (self.seen.item, packed(self.seen.text))
        return self.but(id=self.key + digest((word, self.task), 8))


History = tuple[Event, ...]
"""The events of one item or task, the earliest first."""


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="microseconds")


def merge(*histories: Iterable[Event]) -> History:
    """Each event once, with all that any of its copies says."""
    if len(every := tuple(chain(*histories))) < 2:  # as most are
        return every
    events: dict[str, Event] = {}
    for event in every:
        if (kept := events.setdefault(event.key, event)) is not event and kept != event:
            read_last = event if event.cell else kept  # its file may have been moved
            events[event.key] = kept.but(
                when=max(kept.when, event.when),
                role=kept.role or event.role,
                replaces=tuple(dict.fromkeys(kept.replaces + event.replaces)),
                **{name: getattr(read_last, name) for name in ("file", "folder", "cell", "task")},
            )
    return tuple(sorted(events.values(), key=lambda event: (event.when, event.key)))


def live(history: Sequence[Event], *statuses: str) -> list[Event]:
    """The events of these kinds that have been neither undone nor typed over.

    Only a lead can take back a lead's ruling.
    """
    if len(history) < 2:
        return [event for event in history if event.status in statuses]
    followed = {key for event in history for key in event.follows}
    undos = [e for e in history if e.status == UNDONE and e.key not in followed]
    return [
        event
        for event in history
        if event.status in statuses
        and event.key not in followed
        and not any(
            event.key in undo.replaces and (undo.role == LEAD or not event.is_ruling)
            for undo in undos
        )
    ]


def latest(events: list[Event]) -> list[Event]:
    """Those that no other of them replaces. There are several where people did not see each other's."""
    if len(events) < 2:
        return events
    replaced = {key for event in events for key in event.replaces}
    # Of one person's edits in one folder the later stands, even if no log joins the two. In a log,
    # two events that do not name each other are from two copies, even under one name.
    last = {(e.who, e.folder or e.key, e.status): e for e in events if e.key not in replaced}
    return sorted(last.values(), key=lambda event: event.when)


def standing_decisions(
    history: History, holds: Callable[[Event], bool] = lambda _: True
) -> list[Event]:
    """A lead's ruling outranks any other decision while it `holds`, and looking outranks accepting."""
    if not history:
        return []
    decisions = live(history, REVIEWED, ACCEPTED)
    if rulings := list(filter(holds, latest([e for e in decisions if e.is_ruling]))):
        return rulings
    decisions = latest(decisions)
    return [event for event in decisions if event.status == REVIEWED] or decisions


def standing_answer(history: History) -> Event | None:
    """If neither replaces the other, an answer in the browser stands over one in a workbook."""
    if len(history) == 1 and history[0].status == ANSWERED:  # as most are
        return history[0]
    answers = latest(live(history, ANSWERED))
    return max(answers, key=lambda event: (not event.cell, event.when), default=None)


def standing_notes(history: History) -> list[Event]:
    """An empty note only erases those that it replaces."""
    notes = latest(live(history, NOTED)) if history else []
    return list({(event.who, event.note): event for event in notes if event.note}.values())


def note_by(who: str, history: History) -> str:
    return "\n".join(event.note for event in standing_notes(history) if event.who == who)


def decision_keys(history: History) -> tuple[str, ...]:
    """What a decision replaces, when it is made with this history in view."""
    return tuple(event.key for event in history if event.decides)
