"""An item in one annotator's hands."""

from collections.abc import Collection
from dataclasses import dataclass, replace

from ssi.support.wording import natural
from ssi.work.events import ANSWERED, NOTED, Event, History, live, standing_answer

SENSE_CELL, NOTE_CELL = "sense", "note"
MORE, NAMED, POOLED = "more", "named", "auto"
"""The purposes of the tasks that `--more`, `--items` and `--overlap auto` deal."""
ANYONE = "*"
"""The annotator of a row in a pool."""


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
    """Whether it is an earlier batch's item, which is planted in this one or asked about again."""
    request: str = ""
    """A digest of the command that dealt it, by which the same command finds it unfinished."""
    purpose: str = ""
    """It is empty in an ordinary batch, whose items go to their annotators by chance."""
    dealt_as: str = ""
    """The name that its batch had when it was dealt."""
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

    @property
    def turn(self) -> tuple[object, str]:
        """An order for the answers to one item, the earliest first."""
        return natural(self.dealt_as), self.history[0].when if self.history else ""

    def of(self, annotator: str) -> "Task":
        """A new task in the same row, for someone else."""
        return replace(self, annotator=annotator, taken_from="", request="", history=())


def is_note(event: Event) -> bool:
    """Whether it writes a note, or takes back one from a workbook."""
    return event.status == NOTED or event.cell == NOTE_CELL


def pooled_answers(tasks: Collection[Task]) -> set[Task]:
    """Those that a project's budget has been spent on."""
    return {task for task in tasks if task.purpose == POOLED and task.is_answered}


def outstanding(tasks: Collection[Task], only_unreturned: bool = False) -> list[Task]:
    """Those that are neither answered nor handed over. Nobody owes an answer to a task from a pool.

    With `only_unreturned`, it leaves out those left blank in a file that has come back.
    """
    handed_over = {(task.item, task.taken_from) for task in tasks if task.taken_from}
    owed = (task for task in tasks if task.purpose != POOLED)
    left = [t for t in owed if not (t.is_answered or (t.item, t.annotator) in handed_over)]
    if not (left and only_unreturned):
        return left
    filled_in = (t for t in tasks if any(e.cell and e.names for e in live(t.history, ANSWERED)))
    returned = {(task.batch, task.taken_from or task.annotator) for task in filled_in}
    return [t for t in left if (t.batch, t.taken_from or t.annotator) not in returned]
