"""What a result, a sheet or the graph holds beside text and answers, with no sense looked up yet."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ssi.corpus.correcting import Correction
from ssi.corpus.reviews import History
from ssi.lexicon.entries import Entry
from ssi.targets.judgements import Judgement
from ssi.targets.signature import Signature


class StoredDecision(NamedTuple):
    """A method's decision, whole enough to stand in a later run."""

    outcome: dict[str, Any]
    signature: Signature
    fingerprint: str
    """Empty in formats that had none."""


class Put(NamedTuple):
    """What an annotator has put for a task."""

    names: tuple[str, ...] = ()
    edition: str = ""
    note: str = ""
    reading: tuple[str, str] = ("", "")
    """The lemma and part of speech, each only if they have corrected it."""


class Dealt(NamedTuple):
    """One item in one annotator's hands."""

    answered: bool = False
    taken_from: str = ""
    """The annotator who was first to answer it, if it was handed over."""
    order: int = 0
    """Its place among the batch's tasks."""
    again: bool = False
    """Whether it is an earlier batch's item, planted in this one."""
    put: Put = Put()
    is_live: bool = False
    """Whether it was answered in the browser or by a model, so that no file has been handed in."""


class OldRow(NamedTuple):
    """A row of a result sheet of format 1. Only the lexicon can tell whether it was edited."""

    gloss: str
    if_unchanged: History
    if_edited: History


@dataclass(slots=True)
class StoredItem:
    history: History = ()
    batch: str = ""
    judgement: Judgement | None = None
    taught: tuple[str, ...] = ()
    """The senses that `--learn-from` gave it."""
    senses: tuple[str, ...] | None = None
    """What the result has for it, whoever decided that. `None` if it is in no result."""
    status: str = ""
    origin: str = ""
    decision: StoredDecision | None = None
    edited: bool = False
    """Whether a person has changed or added something in its row of SSI's own table."""
    old_row: OldRow | None = None
    edition: str = ""
    """Of the inventory whose labels its senses, lessons and judgement are in."""
    split: str = ""
    """As in `Item`."""
    dealt: dict[tuple[str, str], Dealt] | None = None
    """By batch and annotator, where it is read from tasks."""
    again: dict[str, tuple[tuple[str, ...], str]] | None = None
    """What those who were dealt it twice answered the second time, and under which edition."""


@dataclass
class StoredRun:
    items: dict[str, StoredItem] = field(default_factory=dict)
    signature: Signature | None = None
    fit: dict[str, Any] = field(default_factory=dict)
    fitted_on: str = ""
    """A digest of all that the fit was made from. It is empty if that included an earlier fit."""
    held: bool = False
    """Whether it kept an earlier run's decisions, which could not be made again."""
    editions: dict[str, Sequence[Entry]] = field(default_factory=dict)
    """All the editions of the inventory that any of its files holds."""
    corrections: dict[str, Correction] = field(default_factory=dict)
    """The sentences that people have corrected in its sheets, by their old text."""
    is_whole: bool = False
    """Whether it is from JSON Lines, which alone hold all that a run found."""

    @property
    def is_result(self) -> bool:
        return any(item.senses is not None for item in self.items.values())


def outstanding(run: StoredRun, only_unreturned: bool = False) -> list[tuple[str, str, str]]:
    """The item, batch and annotator of each task that is neither answered nor handed over.

    With `only_unreturned`, it leaves out those left blank in a file that has come back.
    """
    tasks = [
        (id_, *who, own)
        for id_, item in run.items.items()
        for who, own in (item.dealt or {}).items()
    ]
    in_files = (task for task in tasks if task[3].answered and not task[3].is_live)
    returned = {(batch, name) for _, batch, name, _ in in_files if only_unreturned}
    handed_over = {(id_, own.taken_from) for id_, _, _, own in tasks}
    return [
        (id_, batch, name)
        for id_, batch, name, own in tasks
        if not (own.answered or (batch, name) in returned or (id_, name) in handed_over)
    ]
