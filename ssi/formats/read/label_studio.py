"""Label Studio's exports as JSON, JSON_MIN and CSV."""

from collections.abc import Iterator
from itertools import accumulate
from typing import Any

from ssi.formats.read.format import Format
from ssi.formats.read.headings import column_of
from ssi.formats.read.json_cells import as_cell, is_json_cell, parsed_cell
from ssi.formats.read.objects import Object, first_object, objects
from ssi.formats.read.sheets import Sheets, sheets_in
from ssi.formats.read.source import Source
from ssi.formats.read.tasks import Annotation, ControlResult, Task, read_tasks
from ssi.support.errors import InputError, at, malformed

_NOT_DATA = {
    "id",
    "annotator",
    "annotation_id",
    "created_at",
    "updated_at",
    "lead_time",
    "agreement",
}
_KINDS = {"labels", "paragraphlabels", "choices"}


def _is_export(source: Source) -> bool:
    if not (first := first_object(source)):
        return "annotation_id" in source.head[:4_000] and bool(source.parsed(_table).found)
    return isinstance(first.get("data"), dict) or (
        '"lead_time"' in source.text and any("annotation_id" in o for _, o in objects(source))
    )


def _table(source: Source) -> Sheets:
    marks = {"annotation_id", "annotator", "id", "lead_time"}
    return sheets_in(source, lambda headings: marks <= set(headings))


def _objects(source: Source) -> Iterator[Object]:
    """A row of the CSV is an object of JSON_MIN, with JSON in the cells that are not plain."""
    if first_object(source):
        yield from (each for _, each in objects(source))
        return
    [sheet] = source.parsed(_table).found
    for origin, cells in sheet.rows:
        row = {heading: cell for heading, cell in zip(sheet.header[1], cells, strict=False) if cell}
        with at(origin):
            yield {
                key: parsed_cell(cell) if is_json_cell(cell) and column_of(key) != "text" else cell
                for key, cell in row.items()
            }


def _tasks(source: Source) -> list[Task]:
    tasks: dict[str, Task] = {}
    for number, given in enumerate(_objects(source), start=1):
        id_ = str(given.get("id", number))
        origin = f"{source.path}, task {id_}"
        with malformed(origin, "not as Label Studio exports it"):
            given = given if isinstance(given.get("data"), dict) else _from_min(given, source)
            data, turns = _with_dialogue(given["data"])
            task = tasks.setdefault(id_, Task(id_, origin, data, []))
            if any(task.data.get(key, text) != text for key, text in _prose(given["data"])):
                raise InputError(f"{origin}: two tasks have this id; give each export as a file")
            for each in given.get("annotations") or given.get("completions") or ():
                place = f"{origin}, annotation {len(task.annotations) + 1}"
                task.annotations.append(_annotation(each, turns, place, source.annotator))
    return list(tasks.values())


LABEL_STUDIO = Format(
    "Label Studio", _is_export, read_tasks(_tasks, "cancelled in Label Studio"), in_folders=True
)


def _with_dialogue(data: Object) -> tuple[Object, list[int]]:
    """The tag Paragraphs shows a list of turns. They become one text, with where each starts."""
    for key, value in data.items():
        if _is_dialogue(value):
            turns = [str(turn["text"]) for turn in value]
            return data | {key: "\n".join(turns)}, [0, *accumulate(len(t) + 1 for t in turns)]
    return data, []


def _is_dialogue(value: object) -> bool:
    turns = value if isinstance(value, list) else []
    return bool(turns) and all(
        isinstance(turn, dict) and "text" in turn and not turn.keys() & _KINDS for turn in turns
    )


def _prose(data: Object) -> Iterator[tuple[str, Any]]:
    return ((key, text) for key, text in data.items() if column_of(key) == "text")


def _annotation(given: Object, turns: list[int], origin: str, unnamed: str) -> Annotation:
    who = given.get("completed_by") or unnamed
    who = who.get("email") or who["id"] if isinstance(who, dict) else who
    created, number = str(given.get("created_at") or ""), given.get("id")
    updated = (
        str(given.get("updated_at") or created),
        int(str(number)) if str(number).isdigit() else 0,
    )
    # Relations between regions have no value.
    results = [_result(result, turns) for result in given["result"] if result.get("value")]
    return Annotation(str(who), origin, created, updated, bool(given.get("was_cancelled")), results)


def _result(given: Object, turns: list[int]) -> ControlResult:
    value = given["value"]
    lists = (value.get(kind) for kind in (*sorted(_KINDS), "text"))
    labels = [label for found in lists if isinstance(found, list) for label in found]
    labels += [path[-1] for path in value.get("taxonomy", ())]
    labels += [as_cell(value["number"])] if "number" in value else []
    span = (int(value["start"]), int(value["end"])) if "start" in value else None
    if span and "startOffset" in value:  # then `start` and `end` number the turns
        span = turns[span[0]] + int(value["startOffset"]), turns[span[1]] + int(value["endOffset"])
    marked = value["text"] if isinstance(value.get("text"), str) else ""
    control, target = str(given.get("from_name", "label")), str(given.get("to_name", ""))
    return ControlResult(control, list(map(str, labels)), span, marked, target)


def _from_min(given: Object, source: Source) -> Object:
    """JSON_MIN has an object an annotation, in which a lone choice looks like a field of the data."""
    data, results = {}, []
    for key, value in given.items():
        if key in _NOT_DATA:
            continue
        if isinstance(value, str | int | float) or _is_dialogue(value):
            data[key] = value
        if column_of(key, source.options.columns) in (None, "sense") and not _is_dialogue(value):
            for each in value if isinstance(value, list) else [value]:
                is_choice = isinstance(each, str) and len(each) < 200
                if is_choice or isinstance(each, dict):
                    results.append(
                        {"from_name": key, "value": {"choices": [each]} if is_choice else each}
                    )
    annotation = given | {"id": given.get("annotation_id"), "completed_by": given.get("annotator")}
    annotation |= {"result": results, "was_cancelled": not results}
    return {"data": data, "annotations": [annotation] if given.get("annotation_id") else []}
