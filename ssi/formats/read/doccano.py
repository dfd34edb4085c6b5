"""doccano's JSON Lines: a file for each member of a project, with each text's spans or its classes."""

from typing import Any

from ssi.formats.read.builder import Builder
from ssi.formats.read.fields import senses_in
from ssi.formats.read.format import Format
from ssi.formats.read.objects import Object, first_object, objects
from ssi.formats.read.offsets import whole_word_span
from ssi.formats.read.paths import stem
from ssi.formats.read.source import Source
from ssi.formats.read.spans import Mark, SpannedText, add_marks
from ssi.formats.read.task_ids import TaskIds
from ssi.formats.read.tasks import Annotation, ControlResult, Task, read_tasks
from ssi.support.errors import InputError, malformed


def _spans(example: Object) -> Any:
    return next((example[key] for key in ("entities", "label", "labels") if key in example), None)


def _is_doccano(source: Source) -> bool:
    if not isinstance(_spans(first_object(source)), list):
        return False
    labelled: Any = next(filter(None, (_spans(example) for _, example in objects(source))), [[]])
    return isinstance(labelled, list) and isinstance(labelled[0], list | dict)


def _read(sources: list[Source], builder: Builder) -> None:
    ids = TaskIds()
    texts: dict[str, tuple[SpannedText, list[Mark]]] = {}
    for source in sources:
        builder.add_annotator(who := _member(source))
        for number, (origin, example) in enumerate(objects(source), start=1):
            with malformed(origin, "not as doccano exports it"):
                text = example["text"] if "text" in example else example["data"]
                id_ = ids.of(str(example.get("id", number)), text, [who], source)
                given = SpannedText(id_, str(example.get("document") or id_), text, origin)
                _, marks = texts.setdefault(id_, (given, []))
                for span in _spans(example):
                    if isinstance(span, dict):  # in a project with relations
                        span = span["start_offset"], span["end_offset"], span["label"]
                    start, end, label = span
                    names = senses_in(str(label), builder.options)
                    start, end = whole_word_span(text, int(start), int(end))
                    marks.append(Mark(start, end, who, names, origin))
    for given, marks in texts.values():
        add_marks(given, marks, builder)
    builder.end_file(sources[0].path)


DOCCANO = Format("doccano", _is_doccano, _read, in_folders=True)


def _is_classified(source: Source) -> bool:
    first = first_object(source)
    has_marks = "Comments" in first or (source.in_collection and {"id", "text"} <= first.keys())
    return has_marks and isinstance(first.get("label"), list)


def _classified(source: Source) -> list[Task]:
    tasks = []
    for number, (origin, example) in enumerate(objects(source), start=1):
        labels = example.get("label") or []
        if not (isinstance(labels, list) and all(isinstance(each, str) for each in labels)):
            raise InputError(f"{origin}: not as doccano exports it (`label` is no list of classes)")
        results = [ControlResult("label", labels, None, "", "text")] if labels else []
        annotation = Annotation(_member(source), origin, "", ("", number), False, results)
        data = {key: value for key, value in example.items() if key not in ("id", "label")}
        tasks.append(Task(str(example.get("id", number)), origin, data, [annotation]))
    return tasks


DOCCANO_CLASSES = Format("doccano's classes", _is_classified, read_tasks(_classified, ""), True)


def _member(source: Source) -> str:
    return stem(source.path.name) if source.in_collection else source.annotator
