"""A workbook, a sheet or a key file is a writer too: a cell that has changed is an event.

A reader gives each cell as the event that its content would be. Here that is set against the cell's
last reading. So an edit makes one event however often it is read, and typing the old value back is
an event of its own, which withdraws the edit.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from typing import Any, NamedTuple, TypeVar

from ssi.support.errors import InputError
from ssi.support.wording import some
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


class _File(NamedTuple):
    changes: list[_Change]
    kept: list[Event]
    """The earlier edits that it still has."""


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
    files: dict[tuple[str, str, str], _File] = defaultdict(lambda: _File([], []))
    for subject, cell in cells:
        history, content = history_of(subject), _content(cell)
        readings = [e for e in history if e.cell == cell.cell and e.folder == cell.folder]
        last, file = _last_of(readings, cell), files[cell.file, cell.folder, cell.when]
        if not (content or any(event.file == cell.file for event in last)):
            continue  # another copy of the file may have filled it in
        if (copy := newest.setdefault((subject, cell.cell, cell.folder), cell)) is not cell:
            if content and content != _content(copy):
                _check_is_superseded(cell, copy, last)
                notes.append(f"{cell.file} is an older copy of {copy.file}, whose answers stand.")
        elif not last and (moved := _moved(cell, history, present)):
            yield subject, moved.but(folder=cell.folder)
        elif not last or any(_content(event) != content for event in last):
            is_return = not content or content in map(_content, readings)
            file.changes.append(_Change(subject, cell, last, is_return))
        elif content:
            file.kept.extend(last)

    made: dict[S, list[Event]] = defaultdict(list)
    for (name, *_), file in files.items():
        behind = _of_another_copy(name, file)
        if behind:
            notes.append(
                f"{name} looks like an older copy, or someone else's, of one that was read before. "
                f"What it lacks still stands: {_listed(behind.values())}. To take your own edits "
                "back, set their status to 'open', or restore one row before each command."
            )
        changes = [change for place, change in enumerate(file.changes) if place not in behind]
        if withdrawn := [change for change in changes if not _content(change.cell)]:
            notes.append(f"{name} takes back {_listed(withdrawn)}.")
        for subject, cell, last, _ in changes:
            who = cell.who if _content(cell) else last[-1].who
            edit = cell.but(who=who, follows=tuple(event.key for event in last))
            alike = (*history_of(subject), *made[subject])
            if edit.folder and any(_is_namesakes(e, edit, present) for e in alike):
                edit = edit.but(follows=(*edit.follows, edit.folder))
            made[subject].append(edit.identified())
            yield subject, made[subject][-1]


def is_edited(cell: Event) -> bool:
    return cell.status != UNDONE or bool(cell.replaces or cell.value)


def _content(cell: Event) -> object:
    if not is_edited(cell):
        return None
    return cell.status, cell.names, cell.note, cell.reading, cell.value, cell.who


def _last_of(readings: list[Event], cell: Event) -> list[Event]:
    """The readings that a cell would withdraw. An edit never withdraws what another has signed."""
    if len(readings) > 1:
        followed = {key for event in readings for key in event.follows}
        readings = [event for event in merge(readings) if event.key not in followed]
    who = cell.who if is_edited(cell) or not readings else readings[-1].who
    return [event for event in readings if event.who in (who, event.file) or event.task]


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
    return next((e for e in _last_of(elsewhere, cell) if _content(e) == _content(cell)), None)


def _is_namesakes(other: Event, edit: Event, present: set[tuple[str, str]]) -> bool:
    """Whether a file of the same name in another folder has made the same edit. They are two edits."""
    is_elsewhere = other.folder != edit.folder and (other.file, other.folder) in present
    return is_elsewhere and other.key == edit.key


def _of_another_copy(name: str, file: _File) -> dict[int, _Change]:
    """By their places: the changes that no one typed, since the file is not the one last read.

    A workbook says when it was saved, so an older one is plain. A copy that was filled in apart from
    the last is known by lacking all that some earlier save had, or all of someone's signed work.
    """
    edits = [*file.kept, *(change.cell for change in file.changes if not change.is_return)]
    saves, authors = {event.when for event in file.kept}, {event.who for event in edits}
    vanished = [c for c in file.changes if c.is_return and saves.isdisjoint(e.when for e in c.last)]
    lacks_a_save = len({change.subject for change in vanished}) > 1
    if lacks_a_save and not (vanished[0].cell.task or name.lower().endswith((".csv", ".tsv"))):
        # A key file, or a workbook that was saved again with no other edit, was typed back.
        is_resaved = all(c.cell.when > event.when for c in vanished for event in c.last)
        lacks_a_save = name.lower().endswith(".xlsx") and bool(edits or not is_resaved)

    def is_behind(change: _Change) -> bool:
        cell = change.cell
        others = [e for e in change.last if e.who not in (cell.who, e.file) and not e.task]
        return (
            any(event.when > cell.when for event in change.last)
            or any(e.is_ruling or (authors and e.who not in authors) for e in others)
            or (lacks_a_save and change.is_return and saves.isdisjoint(e.when for e in change.last))
        )

    return {place: change for place, change in enumerate(file.changes) if is_behind(change)}


def _listed(changes: Iterable[_Change]) -> str:
    edits = (event for change in changes for event in change.last)
    return some([*dict.fromkeys(f"{e.who}'s edit of {e.seen and e.seen.item}" for e in edits)])
