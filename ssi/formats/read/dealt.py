"""The tasks that `ssi tasks` dealt, in workbooks or in Label Studio, and what their events come to."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path

from ssi.corpus.documents import Answer
from ssi.corpus.item import GivenAnswer
from ssi.formats.own_sheets import SheetRow, from_pieces
from ssi.formats.read.builder import Builder
from ssi.formats.read.source import Source
from ssi.language.sentences import packed
from ssi.support.home import LOGS, project_folder
from ssi.support.wording import digest
from ssi.targets.signature import Signature, SignedRun
from ssi.work.cells import edits_in, unedited
from ssi.work.events import ANNOTATOR, ANSWERED, NOTED, UNDONE, Event, live, merge, note_by
from ssi.work.journal import Journal
from ssi.work.occurrences import Occurrence
from ssi.work.tasks import ANYONE, NOTE_CELL, SENSE_CELL, Task, is_note


def in_its_turn(row: SheetRow, origin: str, add: Callable[[], object], builder: Builder) -> None:
    """An earlier batch's item waits until that has been read, whatever the batches are called now.

    Meanwhile the builder is in the task's own batch, unless a project's folder has said another.
    """

    def step() -> None:
        outer, builder.batch = builder.batch, builder.batch or row.batch or ""
        add()
        builder.batch = outer

    if row.is_repeat:
        builder.later(origin, step)
    else:
        step()


def add_dealt(row: SheetRow, origin: str, builder: Builder, name: str = "") -> Task:
    """The task in a row whose word has been added. `name` is the row's, if that is known already."""
    name = name or digest((row.issue or row.batch, row.item, packed(row.text)))
    stored = builder.corpus.stored
    task = Task(name, row.annotator, builder.item_id(row.item), builder.batch, row.order, origin)
    tasks, key = (stored.pool, name) if row.annotator == ANYONE else (stored.tasks, task.id)
    task = builder.task_rows[name] = tasks.setdefault(key, task)
    task.origin, task.taken_from, task.purpose = origin, row.taken_from, row.purpose
    task.is_repeat, task.request, task.dealt_as = row.is_repeat, row.request, row.batch or ""
    for other in row.others:  # whose files may not have come back
        _task_of(other, task, builder)
    return task


def answer_cell(task: Task, seen: Occurrence, source: Source) -> Event:
    """A task's cell, while it is blank. It is the same cell in every copy of its file."""
    cell = Event(UNDONE, (), task.annotator, source.writer.when, role=ANNOTATOR, seen=seen)
    return cell.but(task=task.id, file=source.writer.file, cell=SENSE_CELL)


def add_cells(task: Task, cells: Sequence[Event], note: str | None, builder: Builder) -> None:
    """If another person has filled a task in, it is as if it had been handed over to them."""
    owners = [_task_of(cell.who, task, builder) for cell in cells]
    for own, cell in zip(owners, cells, strict=True):
        builder.task_cells.append((own, cell if own is task else cell.but(task=own.id), note))
        if task not in owners:
            own.taken_from = task.annotator
            builder.task_cells.append((task, unedited(cell.but(who=task.annotator)), note and ""))


def _task_of(annotator: str, task: Task, builder: Builder) -> Task:
    """That annotator's task in the same row."""
    tasks = builder.corpus.stored.tasks
    if not (own := tasks.get(id_ := f"{task.row} {annotator.casefold()}")):
        own = tasks[id_] = task.of(annotator)
    return own


def add_task_answers(builder: Builder) -> None:
    """Once every file is in: each task gets its events, and the answer that stands is its vote."""
    stored = builder.corpus.stored
    if builder.task_rows and not builder.options.events:
        stored.events += _logged_in_their_project(builder)
    by_task = defaultdict(list)
    for event in (event for event in stored.events if event.task):
        if row := builder.task_rows.get(event.task.partition(" ")[0]):
            by_task[_task_of(event.who, row, builder)].append(event)
    cells = _cells(builder.task_cells, by_task)
    for task, edit in list(edits_in(cells, by_task.__getitem__, stored.warnings)):
        by_task[task].append(edit := _over_the_browsers(edit, by_task[task]))
        stored.events.append(edit)
    # An annotator's first answer to an item is their vote, whichever batch it is in.
    for task in sorted(stored.tasks.values(), key=lambda task: task.is_repeat):
        task.history = merge(by_task.get(task, ()))
        builder.add_annotator(task.annotator)
        if task.history:
            _add_answer(task, builder)


def _cells(
    rows: Iterable[tuple[Task, Event, str | None]], known: Mapping[Task, list[Event]]
) -> Iterator[tuple[Task, Event]]:
    """Most notes are blank, and that matters only where the cell has held one before."""
    for task, answer, note in rows:
        yield task, answer
        if note or (note == "" and any(event.cell == NOTE_CELL for event in known[task])):
            blank = unedited(answer).but(cell=NOTE_CELL)
            yield task, blank.but(status=NOTED, note=note) if note else blank


def _logged_in_their_project(builder: Builder) -> Iterator[Event]:
    """Tasks that are named as files may have been answered on the pages of the project around them."""
    folders = {Path(file).parent for file in builder.corpus.files}
    for root in filter(None, set(map(project_folder, folders))):
        events = Journal[Event](Event, partial((root / LOGS).rglob, "*.jsonl"), list).records
        yield from (e for e in events if e.task.partition(" ")[0] in builder.task_rows)


def _over_the_browsers(edit: Event, known: list[Event]) -> Event:
    """An answer in a workbook replaces those that were given in the browser before it was saved.

    Version 0.3.0 kept no readings of a workbook, so its browser's answers stand over a first one.
    """
    earlier = (e for e in known if e.status == ANSWERED and not e.cell and e.when <= edit.when)
    keys = tuple(event.key for event in earlier if edit.follows or not event.file)
    return edit.but(replaces=keys) if edit.status == ANSWERED else edit


def _add_answer(task: Task, builder: Builder) -> None:
    stored, answer = builder.stored(task.item), task.answer
    stored.history += (notes := tuple(filter(is_note, task.history)))
    if not (answer and answer.names):
        if answer and answer.reading:
            stored.readings = {**stored.readings, task.annotator: answer.reading}
        return
    for other in live(task.history, ANSWERED) if len(task.history) > 1 else ():
        if other.cell and not answer.cell and set(other.names) != set(answer.names):
            builder.drop(task.origin, "replaced by one in the browser", " ".join(other.names))
    if builder.has_answer(task.annotator, task.item):
        stored.repeats += (GivenAnswer(task.annotator, answer.names, answer.edition, task.batch),)
        return
    why = answer.note or (note_by(answer.who, notes) if notes else "")
    lemma, pos = answer.reading or ("", "")
    vote = Answer(answer.names, task.origin, (), lemma, pos, None, why, "", answer.edition)
    builder.add_answer(task.annotator, task.item, vote)


def add_senses(rows: Sequence[SheetRow], builder: Builder) -> None:
    """The lexicon and inventory that a file of tasks was dealt under, for a run that names none."""
    stored, attached = builder.corpus.stored, from_pieces(rows).attached
    stored.editions |= attached.senses.editions
    if stored.signature and stored.signature.method:
        return
    if attached.inventory:
        signature = Signature.of_senses(rows[0].beneath, attached.senses.current)
        stored.run = SignedRun(signature, attached)
    elif rows and rows[0].lexicon and not stored.run:
        stored.run = SignedRun(Signature.of_senses(rows[0].lexicon))
