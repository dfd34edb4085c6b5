"""An item in one annotator's hands."""

from collections.abc import Collection
from dataclasses import dataclass

from ssi.work.events import ANSWERED, NOTED, Event, History, live, standing_answer

SENSE_CELL, NOTE_CELL = "sense", "note"


@dataclass(slots=True, eq=False)
class Task:
    row: str
    """A name for the item as one batch has it, which does not show where the item is from."""
    annotator: str
    item: str
    batch: str
    order: int
    """Its place among the batch's tasks."""
    origin: str
    taken_from: str = ""
    """The annotator who was first to answer it, if it was handed over."""
    is_repeat: bool = False
    """Whether it is an earlier batch's item, planted in this one."""
    request: str = ""
    """A digest of the command that dealt it, by which the same command finds it unfinished."""
    history: History = ()

    @property
    def id(self) -> str:
        return f"{self.row} {self.annotator.casefold()}"

    @property
    def answer(self) -> Event | None:
        """It has no senses if the annotator has only corrected the word."""
        return standing_answer(self.history)

    @property
    def is_answered(self) -> bool:
        return bool((answer := self.answer) and answer.names)


def is_note(event: Event) -> bool:
    """Whether it writes a note, or takes back one from a workbook."""
    return event.status == NOTED or event.cell == NOTE_CELL


def outstanding(tasks: Collection[Task], only_unreturned: bool = False) -> list[Task]:
    """Those that are neither answered nor handed over.

    With `only_unreturned`, it leaves out those left blank in a file that has come back.
    """
    handed_over = {(task.item, task.taken_from) for task in tasks if task.taken_from}
    left = [t for t in tasks if not (t.is_answered or (t.item, t.annotator) in handed_over)]
    if not (left and only_unreturned):
        return left
    filled_in = (t for t in tasks if any(e.cell and e.names for e in live(t.history, ANSWERED)))
    returned = {(task.batch, task.taken_from or task.annotator) for task in filled_in}
    return [t for t in left if (t.batch, t.taken_from or t.annotator) not in returned]
