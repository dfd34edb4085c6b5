"""Prodigy's `db-out`: a line for each card that someone accepted, rejected or ignored."""

import re
from collections.abc import Iterator

from ssi.formats.read.format import Format
from ssi.formats.read.objects import Object, first_object, objects
from ssi.formats.read.source import Source
from ssi.formats.read.tasks import Annotation, ControlResult, Task, read_tasks
from ssi.lexicon.names import is_plain_name
from ssi.support.errors import malformed

_ABOUT_THE_ANSWER = ("answer", "accept", "label")


def _is_prodigy(source: Source) -> bool:
    first = first_object(source)
    has_marks = first.keys() & {"_input_hash", "_task_hash", "_view_id", "_annotator_id", "accept"}
    return bool(has_marks) and first.get("answer") in ("accept", "reject", "ignore")


def _tasks(source: Source) -> list[Task]:
    tasks: dict[object, Task] = {}
    for number, (origin, card) in enumerate(objects(source), start=1):
        with malformed(origin, "not as Prodigy exports it"):
            data = {**(card.get("meta") or {}), **card}
            data = {k: v for k, v in data.items() if k[0] != "_" and k not in _ABOUT_THE_ANSWER}
            spans = card.get("spans") or []
            if "accept" in card and len(spans) == 1:  # the span shows which word is asked about
                data |= {"start": spans[0]["start"], "end": spans[0]["end"]}
            shown = [str(data.get(key)) for key in ("id", "text", "word", "lemma", "start")]
            id_ = str(data.get("id") or card.get("_task_hash") or number)
            task = tasks.setdefault(
                tuple(re.sub(r"\s", " ", each) for each in shown), Task(id_, origin, data, [])
            )
            who = str(card.get("_annotator_id") or card.get("_session_id") or source.annotator)
            when, is_passed = f"{card.get('_timestamp', ''):>12}", card["answer"] != "accept"
            results = [] if is_passed else list(_results(card))
            task.annotations.append(
                Annotation(who, origin, when, (when, number), is_passed, results)
            )
    return list(tasks.values())


def _results(card: Object) -> Iterator[ControlResult]:
    if "accept" in card:
        yield ControlResult(
            "accept", [_option(card, id_) for id_ in card["accept"]], None, "", "text"
        )
    elif labelled := [span for span in card.get("spans") or () if span.get("label")]:
        for span in labelled:
            place = int(span["start"]), int(span["end"])
            yield ControlResult("spans", [str(span["label"])], place, span.get("text", ""), "text")
    elif card.get("label"):
        yield ControlResult("label", [str(card["label"])], None, "", "text")


def _option(card: Object, id_: object) -> str:
    """An id that only counts the options is no sense number, if their texts can be the senses."""
    texts = {option["id"]: str(option.get("text", "")) for option in card.get("options", ())}
    are_places = 0 in texts or "0" in texts or any(map(is_plain_name, texts.values()))
    return (texts.get(id_) if are_places and str(id_).isdigit() else "") or str(id_)


PRODIGY = Format("Prodigy", _is_prodigy, read_tasks(_tasks, "rejected or ignored in Prodigy"))
