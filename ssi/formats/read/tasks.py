"""The tasks of annotation tools: each is a text with labelled spans, or a word with a choice."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, NamedTuple

from ssi.corpus.documents import Answer
from ssi.formats.own_sheets import SheetRow, picked, row_record
from ssi.formats.read.builder import Builder
from ssi.formats.read.dealt import add_cells, add_dealt, add_senses, answer_cell, in_its_turn
from ssi.formats.read.fields import sense_field, senses_among
from ssi.formats.read.format import Reader
from ssi.formats.read.headings import column_of
from ssi.formats.read.json_cells import as_cell
from ssi.formats.read.objects import Object
from ssi.formats.read.offsets import word_span
from ssi.formats.read.results import add_word
from ssi.formats.read.source import ReadOptions, Source
from ssi.formats.read.spans import ON_NOTHING, Mark, SpannedText, add_marks
from ssi.formats.read.tables import add_item
from ssi.formats.read.task_ids import TaskIds
from ssi.language.words import Span
from ssi.support.errors import InputError
from ssi.work.events import ANSWERED

_ABOUT_THE_WORD = ("item", "document", "sentence", "text", "start", "end", "word", "lemma", "pos")


class ControlResult(NamedTuple):
    control: str
    labels: list[str]
    span: Span | None
    marked: str
    """The text of the span, if the export has it."""
    target: str


class Annotation(NamedTuple):
    who: str
    origin: str
    created: str
    updated: tuple[str, int]
    cancelled: bool
    results: list[ControlResult]


class Task(NamedTuple):
    id: str
    origin: str
    data: Object
    annotations: list[Annotation]


class _Label(NamedTuple):
    annotation: Annotation
    names: tuple[str, ...]
    span: Span | None


TasksIn = Callable[[Source], list[Task]]


def read_tasks(tasks_in: TasksIn, passed_over: str) -> Reader:
    """`passed_over` says what a tool's cancelled annotations are, and reads on from "2 answers"."""
    return partial(_read, tasks_in, passed_over)


def _read(tasks_in: TasksIn, passed_over: str, sources: list[Source], builder: Builder) -> None:
    ids = TaskIds()
    joined: dict[str, tuple[dict[str, str], str, list[_Label]]] = {}
    seen: dict[tuple[str, str], tuple[Source, str]] = {}
    for source in sources:
        tasks = [_latest(task, passed_over, builder) for task in tasks_in(source)]
        _add_dealt([task for task in tasks if _is_dealt(task)], source, builder)
        tasks = [task for task in tasks if not _is_dealt(task)]
        control = _control(tasks, source)
        shown = [_shown(task, control, source.options) for task in tasks]
        renamed = _namesakes(shown, seen, source, builder)
        for task, (record, labels) in zip(tasks, shown, strict=True):
            if renamed:
                labels = [x._replace(annotation=x.annotation._replace(who=renamed)) for x in labels]
            people = [label.annotation.who for label in labels]
            id_ = ids.of(task.id, tuple(sorted(record.items())), people, source)
            joined.setdefault(id_, (record, task.origin, []))[2].extend(labels)
    for id_, (record, origin, labels) in joined.items():
        _add_task(id_, record, labels, origin, builder)
    builder.end_file(sources[0].path)


def _is_dealt(task: Task) -> bool:
    return bool(re.match(r"ssi\d+:", str(task.data.get("record"))))


def _add_dealt(tasks: list[Task], source: Source, builder: Builder) -> None:
    """Tasks that `ssi tasks` wrote. A user who is alone on one annotator's tasks is that annotator."""
    records = [row_record(task.data["record"], task.origin) for task in tasks]
    hands = {
        (written.annotator, annotation.who)
        for task, written in zip(tasks, records, strict=True)
        for annotation in task.annotations
    }
    names, users = (Counter(pair[side] for pair in hands) for side in (0, 1))
    called = {user: name for name, user in hands if names[name] == users[user] == 1}

    def add(task: Task, written: SheetRow) -> None:
        seen, cells = add_word(written, task.origin, builder), []
        blank = answer_cell(dealt := add_dealt(written, task.origin, builder), seen, source)
        cell = blank.but(status=ANSWERED, edition=written.in_edition)
        for user, *_, results in task.annotations:
            chosen = (x for result in results if result.control == "sense" for x in result.labels)
            if senses := tuple(key for x in chosen for key in picked(x) or [x]):
                cells.append(cell.but(names=senses, who=called.get(user, user)))
        add_cells(dealt, cells or [blank], None, builder)

    for task, written in sorted(zip(tasks, records, strict=True), key=lambda t: t[1].order):
        in_its_turn(written, task.origin, partial(add, task, written), builder)
    add_senses(records, builder)


def _latest(task: Task, passed_over: str, builder: Builder) -> Task:
    """With only the latest annotation of each user, and none that was cancelled."""
    latest: dict[str, Annotation] = {}
    for annotation in sorted(task.annotations, key=lambda annotation: annotation.updated):
        if annotation.cancelled:
            builder.drop(annotation.origin, passed_over, annotation.who)
            continue
        if earlier := latest.get(annotation.who):
            builder.drop(earlier.origin, "replaced by the same user's later one", earlier.who)
        latest[annotation.who] = annotation
    return task._replace(annotations=list(latest.values()))


def _control(tasks: list[Task], source: Source) -> str:
    """The one with the senses."""
    values: dict[str, list[str]] = defaultdict(list)
    for result in (r for task in tasks for a in task.annotations for r in a.results):
        values[result.control] += senses_among(result.labels, source.options)
    if (layer := source.options.layer) and values and layer not in values:
        raise InputError(f"{source.path}: no control '{layer}'; it has {', '.join(values)}")
    return layer or sense_field(values, source.options, source.path, "--layer")


def _shown(task: Task, control: str, options: ReadOptions) -> tuple[dict[str, str], list[_Label]]:
    """The task's data as a table's row, and its labels."""
    results = [(a, r) for a in task.annotations for r in a.results if r.control == control]
    record = {
        column: as_cell(value)
        for key, value in task.data.items()
        if (column := column_of(key, options.columns)) and column in _ABOUT_THE_WORD
    }
    failures = []
    for text in _texts(task.data, {result.target for _, result in results}, options):
        try:
            spans = [r.span and _span(text, r.span, r.marked, a.origin) for a, r in results]
        except InputError as error:
            failures.append(error)
            continue
        if record.get("sentence") == text:
            del record["sentence"]
        return record | {"text": text}, [
            _Label(a, senses_among(r.labels, options), span)
            for (a, r), span in zip(results, spans, strict=True)
        ]
    raise failures[0]


def _texts(data: dict[str, Any], targets: set[str], options: ReadOptions) -> Iterator[str]:
    """The fields that may be the text, the likeliest first. A tag's name need not be its field's."""

    def rank(key: str) -> tuple[bool, ...]:
        column = column_of(key)
        is_word = column in ("word", "lemma")
        named = key == options.columns.get("text"), not is_word, key in targets, key == "text"
        return *named, column == "sentence" and " " in data[key], column == "text"

    keys = [key for key, value in data.items() if isinstance(value, str)]
    keys.sort(key=lambda key: (rank(key), len(data[key])), reverse=True)
    yield from [data[key] for key in keys] or [""]


def _span(text: str, span: Span, marked: str, origin: str) -> Span:
    if span[0] == span[1]:  # a stray click, which is dropped with its name
        return span
    # A line end within a selection is written as a backslash and an n.
    word = marked if marked in text else re.sub(r"\\[nr]", " ", marked)
    return word_span(text, *span, word, "", origin)


def _namesakes(
    shown: list[tuple[dict[str, str], list[_Label]]],
    seen: dict[tuple[str, str], tuple[Source, str]],
    source: Source,
    builder: Builder,
) -> str:
    """The file's name, if its only user has the number of another who annotated the same texts.

    Everyone who runs Label Studio on their own machine is user 1.
    """
    own = {
        (x.annotation.who, r["text"]): x.annotation.created for r, labels in shown for x in labels
    }
    people = {who for who, _ in own}
    others = [
        seen[key][0] for key, created in own.items() if key in seen and seen[key][1] != created
    ]
    seen.update({key: (source, created) for key, created in own.items() if key not in seen})
    if not (others and len(people) == 1 and min(people).isdigit()):
        return ""
    builder.corpus.notes.append(
        f"{source.path}: user {min(people)} is called {source.annotator}, and taken to be another "
        f"person than in {others[0].path}, which has other annotations of the same texts"
    )
    return source.annotator


def _add_task(
    id_: str, record: dict[str, str], labels: list[_Label], origin: str, builder: Builder
) -> None:
    labels = _of_last_annotations(labels, builder)
    for stray in [x for x in labels if x.span and x.span[0] == x.span[1]]:
        builder.drop(stray.annotation.origin, ON_NOTHING, " ".join(stray.names))
        labels.remove(stray)
    spans = {label.span for label in labels if label.span}
    names_word = record.keys() & {"lemma", "word", "start"}
    if len(spans) <= 1 and (names_word or (spans and "item" in record)):
        for start, end in spans:
            record = record | {"start": str(start), "end": str(end)}
        names = [name for label in labels for name in label.names]
        item = add_item({"item": id_} | record, names, origin, builder)
        for who, annotation in {x.annotation.who: x.annotation for x in labels}.items():
            own = dict.fromkeys(n for x in labels if x.annotation.who == who for n in x.names)
            builder.add_answer(who, item, Answer(tuple(own), annotation.origin))
    elif not all(label.span for label in labels):
        raise InputError(
            f"{origin}: which word is the choice about? Add `lemma` to the task's data, "
            "or name its field with --column lemma=FIELD"
        )
    else:
        marks = (
            Mark(*x.span, x.annotation.who, x.names, x.annotation.origin) for x in labels if x.span
        )
        add_marks(
            SpannedText(id_, record.get("document") or id_, record["text"], origin), marks, builder
        )


def _of_last_annotations(labels: list[_Label], builder: Builder) -> list[_Label]:
    """One project may have been exported twice."""
    annotations = sorted(
        {x.annotation.origin: x.annotation for x in labels}.values(), key=lambda a: a.updated
    )
    last = {annotation.who: annotation.origin for annotation in annotations}
    for annotation in annotations:
        if last[annotation.who] != annotation.origin:
            builder.drop(annotation.origin, "replaced by the same user's later one", annotation.who)
    return [label for label in labels if last[label.annotation.who] == label.annotation.origin]
