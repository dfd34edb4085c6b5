"""Items for annotators to answer: a workbook each, or Label Studio's tasks."""

import json
import re
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from ssi.corpus.item import Item
from ssi.corpus.panel import Panel
from ssi.formats.answer_files import answer_file, append
from ssi.formats.own_sheets import choices, in_pieces, pack_record, whose_senses, without_glosses
from ssi.formats.write.workbook import write_workbook
from ssi.lexicon.inventory import Inventory
from ssi.lexicon.sense_history import SenseHistory
from ssi.lexicon.senses import Sense
from ssi.targets.judgements import is_model
from ssi.targets.signature import Attachments

Hands = Mapping[str, Sequence[Item]]
"""Each annotator's items."""
COLUMNS = ("item", "word", "text", "sense", "note", "annotator", "lemma", "pos", "record")
CONFIGURATION_FILE = "labelling-config.xml"
# The text's tag shows it with the word marked. The plain text travels beside it, to be read back.
_CONFIGURATION = """<View>
  <Text name="text" value="$marked"/>
  <Header value="Which sense does the marked word have?"/>
  <Choices name="sense" toName="text" value="$options" choice="multiple" required="true"/>
</View>
"""


class Batch(NamedTuple):
    folder: Path
    hands: Hands
    order: Mapping[Item, int]
    """Each item's place in its text."""
    inventory: Inventory
    planted: Mapping[Item, Sequence[Sense]]
    taken_from: str
    """The annotator whose tasks these were, if they are handed over."""
    guidelines: str
    again: Collection[Item] = ()
    """The planted items that are from an earlier batch."""
    request: str = ""
    """A digest of what was asked for, by which the same command finds a model's unfinished tasks."""

    @property
    def people(self) -> list[str]:
        return [name for name in self.hands if not is_model(name)]


def write_workbooks(batch: Batch, folder: Path) -> None:
    for name in batch.people:
        write_workbook(
            folder / f"{name}.xlsx", "tasks", COLUMNS, _rows(batch, name), batch.guidelines
        )


def write_label_studio(batch: Batch, folder: Path) -> None:
    (folder / CONFIGURATION_FILE).write_text(_CONFIGURATION, "utf-8")
    for name in batch.people:
        tasks = [
            {"data": _place(item) | _question(item) | {"record": cells["record"]}}
            for item, cells in _rows(batch, name)
        ]
        (folder / f"{name}.json").write_text(
            json.dumps(tasks, ensure_ascii=False, indent=1), "utf-8"
        )


def write_models_tasks(batch: Batch, folder: Path) -> None:
    """A model's tasks are the first lines of its file of answers."""
    for name in (name for name in batch.hands if name not in batch.people):
        lines = (written | {"request": batch.request} for _, written in _records(batch, name))
        append(answer_file(folder, name), lines)


def answer_line(item: Item, batch: str, name: str, panel: Panel) -> dict[str, Any]:
    """For a file of answers: which task of a panel a line is about."""
    task = (panel.stored.items[item.id].dealt or {})[batch, name]
    about = {"annotator": name, "batch": batch, "order": task.order}
    about |= {"from": task.taken_from} if task.taken_from else {}
    about |= {"again": True} if task.again else {}
    dealt = {"lemma": item.token.lemma, "pos": item.token.tag}
    return _place(item) | dealt | about | whose_senses(panel.inventory.edition)


TASK_FORMATS: dict[str, Callable[[Batch, Path], None]] = {
    "xlsx": write_workbooks,
    "label-studio": write_label_studio,
}


def _rows(batch: Batch, name: str) -> Iterator[tuple[Item, dict[str, Any]]]:
    for item, written in _records(batch, name):
        yield item, written | {"record": pack_record(written)}


def _records(batch: Batch, name: str) -> Iterator[tuple[Item, dict[str, Any]]]:
    """Each record also names the others who have the item, unless that would show it to be planted."""
    hand, others = batch.hands[name], {n: set(own) for n, own in batch.hands.items() if n != name}
    about = {"batch": batch.folder.resolve().name} | whose_senses(batch.inventory.edition)
    about |= {"from": batch.taken_from} if batch.taken_from else {}
    history = batch.inventory.history
    entries = history.editions.get(history.current, ())
    pieces = in_pieces(
        {"attached": Attachments(SenseHistory().continued(entries)).as_json()}, len(hand)
    )
    for item, piece in zip(hand, pieces, strict=False):
        cells = _place(item) | {"annotator": name}
        shared = [n for n, own in others.items() if item in own and item not in batch.planted]
        cells |= {"again": True} if item in batch.again else {}
        yield item, cells | {"order": batch.order[item], "with": shared} | about | piece


def _place(item: Item) -> dict[str, Any]:
    sentence = item.sentence
    # Ids that SSI counted out would be those of another batch's sentences too.
    counted = sentence.id == sentence.document and re.fullmatch(r"s\d+", sentence.id)
    ids = {} if counted else {"document": sentence.document, "sentence": sentence.id}
    span = {"text": sentence.text, "start": item.token.start, "end": item.token.end}
    return {"item": item.id, **ids, **span, "word": item.word, "lemma": item.lemma, "pos": item.pos}


def _question(item: Item) -> dict[str, Any]:
    text, token = item.sentence.text, item.token
    # Label Studio takes `$1` in a choice for a variable, unless something unseen follows the sign.
    options = [
        {"value": entry.replace("$", "$\u2060"), "alias": without_glosses(entry)}
        for entry in choices(item.senses)
    ]
    return {
        "marked": f"{text[: token.start]}【{item.word}】{text[token.end :]}",
        "options": options,
    }
