"""A workbook, a sheet or a key file is a writer too: a cell that has changed is an event.

A reader gives each cell as the event that its content would be. Here that is set against the cell's
last reading. So an edit makes one event however often it is read, and typing the old value back is
an event of its own, which withdraws the edit.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from typing import Any, NamedTuple, TypeVar

from ssi.support.errors import InputError
from ssi.support.wording import counted
from ssi.work.events import UNDONE, Event, merge

S = TypeVar("S", bound=Hashable)
"""What a cell is about: an item, a task or a sentence."""


class _Change(NamedTuple):
    subject: Any
    cell: Event
    last: list[Event]
    """The cell's last reading. There are several if copies of a project have read it differently."""
    is_return: bool
    """Whether the cell goes back to something that it has held before."""


def unedited(cell: Event) -> Event:
    """The same cell, holding what SSI wrote there."""
    return Event(
        UNDONE,
        (),
        cell.who,
        cell.when,
        role=cell.role,
        seen=cell.seen,
        task=cell.task,
        file=cell.file,
        folder=cell.folder,
        cell=cell.cell,
    )


def edits_in(
    cells: Iterable[tuple[S, Event]], history_of: Callable[[S], Sequence[Event]], notes: list[str]
) -> Iterator[tuple[S, Event]]:
    """The events that the histories lack. What the user should know is added to `notes`."""
    cells = sorted(cells, key=lambda each: each[1].when, reverse=True)
    present = {(cell.file, cell.folder) for _, cell in cells}
    newest: dict[tuple[S, str, str], Event] = {}
    changes: dict[tuple[str, str, str], list[_Change]] = defaultdict(list)
    older: set[str] = set()
    for subject, cell in cells:
        history, content = history_of(subject), _content(cell)
        readings = [e for e in history if e.cell == cell.cell and e.folder == cell.folder]
        last = _last_of(readings)
        if not (content or any(event.file == cell.file for event in last)):
            continue  # another copy of the file may have filled it in
        if (copy := newest.setdefault((subject, cell.cell, cell.folder), cell)) is not cell:
            if content and content != _content(copy):
                _check_is_superseded(cell, copy, last)
                older.add(cell.file)
        elif not last and (moved := _moved(cell, history, present)):
            yield subject, moved.but(folder=cell.folder)
        elif not last or any(_content(event) != content for event in last):
            is_return = not content or content in map(_content, readings)
            change = _Change(subject, cell, last, is_return)
            changes[cell.file, cell.folder, cell.when].append(change)
    made: dict[S, list[Event]] = defaultdict(list)
    for (file, *_), found in changes.items():
        is_restored = _looks_restored(file, found)
        new = [c for c in found if not is_restored and all(c.cell.when >= e.when for e in c.last)]
        if len(new) < len(found):
            older.add(file)
        if withdrawn := sum(not _content(change.cell) for change in new):
            notes.append(f"{file} takes back {counted(withdrawn, 'edit')} that it had before.")
        for change in new:
            edit = change.cell.but(follows=tuple(event.key for event in change.last))
            alike = (*history_of(change.subject), *made[change.subject])
            if edit.folder and any(_is_namesakes(e, edit, present) for e in alike):
                edit = edit.but(follows=(*edit.follows, edit.folder))
            made[change.subject].append(edit.identified())
            yield change.subject, made[change.subject][-1]
    notes += (
        f"{file} looks like an older copy of one that was read before, so it changes nothing that "
        "the newer one said. If it is meant to, change one more cell in it, and save it."
        for file in sorted(older)
    )


def is_edited(cell: Event) -> bool:
    return cell.status != UNDONE or bool(cell.replaces)


def _content(cell: Event) -> object:
    if not is_edited(cell):
        return None
    return cell.status, cell.names, cell.note, cell.reading, cell.value, cell.who


def _last_of(readings: list[Event]) -> list[Event]:
    if len(readings) < 2:
        return readings
    followed = {key for event in readings for key in event.follows}
    return [event for event in merge(readings) if event.key not in followed]


def _check_is_superseded(cell: Event, newer: Event, last: list[Event]) -> None:
    """Two files with one person's tasks may be two people's work, unless the newer is the usual one."""
    if newer.file != cell.file and any(event.file == newer.file for event in last):
        return
    raise InputError(
        f"{cell.file} and {newer.file} both hold {cell.who}'s tasks, and differ on item "
        f"{cell.seen and cell.seen.item}. Keep one; or if another person filled it in, put their "
        "name under 'annotator'"
    )


def _moved(cell: Event, history: Sequence[Event], present: set[tuple[str, str]]) -> Event | None:
    """The cell's last reading, if its file has since been moved here from another folder."""
    elsewhere = [e for e in history if e.cell == cell.cell and (e.file, e.folder) not in present]
    return next((e for e in _last_of(elsewhere) if _content(e) == _content(cell)), None)


def _is_namesakes(other: Event, edit: Event, present: set[tuple[str, str]]) -> bool:
    """Whether a file of the same name in another folder has made the same edit. They are two edits."""
    is_elsewhere = other.folder != edit.folder and (other.file, other.folder) in present
    return is_elsewhere and other.key == edit.key


def _looks_restored(file: str, changes: list[_Change]) -> bool:
    """Whether several rows all go back to what they held, in a sheet that cannot show its age.

    A workbook says when it was saved. A CSV file that is copied back looks as new as one just typed.
    """
    is_undated = file.lower().endswith((".csv", ".tsv")) or (
        file.lower().endswith(".xlsx")
        and any(c.cell.when == e.when for c in changes for e in c.last)
    )
    rows = {change.subject for change in changes}
    return is_undated and len(rows) > 1 and all(change.is_return for change in changes)
