"""Items for annotators to answer: a workbook each, or Label Studio's tasks."""

import json
import re
import secrets
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from functools import partial
from operator import attrgetter
from pathlib import Path
from typing import Any, NamedTuple

from ssi.corpus.item import Item
from ssi.corpus.records import Record, word_record
from ssi.formats.own_sheets import (
    SaidOnce,
    SheetRow,
    choices,
    in_pieces,
    pack_record,
    whose_senses,
    without_glosses,
)
from ssi.formats.write.replacing import Aside, replace_file
from ssi.formats.write.tables import PLACE, write_rows
from ssi.formats.write.workbook import write_workbook
from ssi.lexicon.inventory import Inventory
from ssi.lexicon.sense_history import SenseHistory
from ssi.lexicon.senses import Sense
from ssi.support.wording import file_name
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
    """Or the file that only lists its items."""
    inventory: Inventory
    items: Sequence[Item] = ()
    """In a batch of further answers, the most useful is first."""
    hands: Mapping[str, Sequence[Item]] = {}
    order: Mapping[Item, int] = {}
    """Each item's place in its text."""
    planted: Mapping[Item, Sequence[Sense]] = {}
    again: Collection[Item] = ()
    """The items that are from an earlier batch."""
    purposes: Mapping[Item, str] = {}
    taken_from: str = ""
    """The annotator whose tasks these were, if they are handed over."""
    guidelines: str = ""
    request: str = ""
    """A digest of what was asked for, by which the same command finds a model's unfinished tasks."""


def is_list(output: Path) -> bool:
    """Whether a name is that of a file to list items in, and not that of a folder for tasks."""
    return output.suffix.lower() == ".csv"


def write_list(batch: Batch) -> Aside | None:
    """For a crowd platform or a pipeline: a row for each answer that is wanted."""
    holders = defaultdict(list)
    for name, hand in batch.hands.items():
        for item in hand:
            holders[item].append([name])
    words = ((attrgetter(*PLACE)(word_record(item, Record)), item) for item in batch.items)
    rows = ([*word, *name] for word, item in words for name in holders.get(item, [[]]))
    columns = [*PLACE, "annotator"] if batch.hands else PLACE
    return replace_file(batch.folder, partial(_write_table, columns, rows))


def write_pool(batch: Batch, folder: Path) -> None:
    columns = *PLACE, "sense", "record"
    rows = ([cells.get(c) for c in columns] for _, own in _rows(batch) for _, cells in own)
    _write_table(columns, rows, folder / "pool.csv")


def _write_table(columns: Sequence[str], rows: Iterable[Sequence[object]], path: Path) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        write_rows(file, columns, rows)


def write_workbooks(batch: Batch, folder: Path) -> None:
    for name, rows in _rows(batch):
        write_workbook(folder / f"{file_name(name)}.xlsx", "tasks", COLUMNS, rows, batch.guidelines)


def write_label_studio(batch: Batch, folder: Path) -> None:
    (folder / CONFIGURATION_FILE).write_text(_CONFIGURATION, "utf-8")
    for name, rows in _rows(batch):
        tasks = [{"data": cells | _question(item)} for item, cells in rows]
        text = json.dumps(tasks, ensure_ascii=False, indent=1)
        (folder / f"{file_name(name)}.json").write_text(text, "utf-8")


TASK_FORMATS: dict[str, Callable[[Batch, Path], None]] = {
    "xlsx": write_workbooks,
    "label-studio": write_label_studio,
}


def _rows(batch: Batch) -> Iterator[tuple[str, list[tuple[Item, dict[str, Any]]]]]:
    """For each annotator, their items and the cells of each.

    A record also names the others who have the item, unless that would show it to be planted.
    """
    about = whose_senses(batch.inventory.edition) | {"issue": secrets.token_hex(6)}
    about |= {"batch": batch.folder.resolve().name, "taken_from": batch.taken_from}
    entries, holders = batch.inventory.history.entries, defaultdict(list)
    once = SaidOnce(Attachments(SenseHistory().continued(entries) if entries else None))
    for name, hand in batch.hands.items():
        for item in (item for item in hand if item not in batch.planted):
            holders[item].append(name)
    for name, hand in batch.hands.items():
        rows = []
        for item, piece in zip(hand, in_pieces(once, len(hand)), strict=False):
            row = word_record(item, SheetRow, order=batch.order[item], piece=piece, **about)
            row.annotator, row.others = name, tuple(n for n in holders[item] if n != name)
            row.is_repeat, row.request = item in batch.again, batch.request * is_model(name)
            row.purpose = batch.purposes.get(item, "")
            if row.sentence == row.document and re.fullmatch(r"s\d+", row.sentence):
                row.sentence = row.document = ""  # SSI counted it out, as it does in every batch
            cells = {column: getattr(row, column) for column in (*PLACE, "annotator")}
            filled = {column: value for column, value in cells.items() if value != ""}
            rows.append((item, filled | {"record": pack_record(row)}))
        yield name, rows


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
