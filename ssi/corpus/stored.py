"""What SSI's own files hold beside text and answers, with no sense looked up yet."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from ssi.corpus.item import GivenAnswer
from ssi.corpus.records import Record
from ssi.lexicon.entries import Entry
from ssi.methods.combined.fit import Measures
from ssi.targets.signature import Signature, SignedRun
from ssi.targets.target import EMPTY
from ssi.work.corrections import Correction
from ssi.work.events import Event, History
from ssi.work.tasks import Task


class OldRow(NamedTuple):
    """A row of a result sheet of format 1. Only the lexicon can tell whether it was edited."""

    gloss: str
    if_unchanged: History
    if_edited: History


@dataclass(slots=True)
class StoredItem:
    record: Record = field(default_factory=Record)
    """As a result, a sheet or the graph has it."""
    history: History = ()
    cells: tuple[Event, ...] = ()
    """Those of its row in a sheet, in which a person may have reviewed it."""
    batch: str = ""
    repeats: tuple[GivenAnswer, ...] = ()
    readings: Mapping[str, tuple[str, str]] = field(default_factory=lambda: EMPTY)
    """The corrections of the word by annotators who have not answered it."""
    senses: tuple[str, ...] | None = None
    """What the result has for it, whoever decided that. `None` if it is in no result."""
    origin: str = ""
    edited: bool = False
    """Whether a person has changed or added something in its row of SSI's own table."""
    old_row: OldRow | None = None


@dataclass
class StoredRun:
    items: dict[str, StoredItem] = field(default_factory=dict)
    run: SignedRun | None = None
    measures: Measures | None = None
    is_whole: bool = False
    """Whether it holds all that a run found, as JSON Lines do and a table does not."""
    editions: dict[str, Sequence[Entry]] = field(default_factory=dict)
    """All the editions of the inventory that any of its files holds."""

    tasks: dict[str, Task] = field(default_factory=dict)
    pool: dict[str, Task] = field(default_factory=dict)
    """By row: the tasks of `--overlap auto`, which are for anyone."""
    task_folders: set[str] = field(default_factory=set)
    """Up to format 3, a note that was read from a task says only which folder that was in."""
    events: list[Event] = field(default_factory=list)
    """Those of the logs that were read with the files, and the edits that were new in the files."""
    text_cells: list[Event] = field(default_factory=list)
    """The sentence in each row of its sheets and workbooks, which a person may have corrected."""
    corrections: dict[str, Correction] = field(default_factory=dict)
    """Those that its sentences were read with, by their old text."""
    rival_corrections: dict[str, str] = field(default_factory=dict)
    """By item: the two ways in which its sentence has been corrected."""
    warnings: list[str] = field(default_factory=list)
    """What the user should know of people's work that does not stand."""

    @property
    def signature(self) -> Signature | None:
        return self.run.signature if self.run else None

    @property
    def dealt(self) -> set[str]:
        """The ids of the items that are in anyone's tasks, or in a pool."""
        return {task.item for tasks in (self.tasks, self.pool) for task in tasks.values()}

    @property
    def is_held(self) -> bool:
        """Whether its suggestions could not be made again. A table lacks the untagged words."""
        return bool(self.run and (self.run.held or (self.is_result and not self.is_whole)))

    @property
    def is_result(self) -> bool:
        return any(item.senses is not None for item in self.items.values())
