"""People's work in logs, results, sheets and key files, given to a panel's items."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from operator import attrgetter
from pathlib import Path
from typing import Any

from ssi.corpus.documents import Answer, Corpus
from ssi.corpus.item import Item
from ssi.corpus.panel import Panel, for_items
from ssi.corpus.standing import add_events, is_of_word, senses_today, with_keys
from ssi.formats import migrations
from ssi.formats.read.reading import labels_of, read
from ssi.formats.read.source import Source
from ssi.lexicon.base import NONE
from ssi.lexicon.inventory import Inventory
from ssi.lexicon.senses import NO_SENSE
from ssi.support.errors import InputError
from ssi.support.progress import Notes, Progress
from ssi.support.wording import counted, some
from ssi.work.cells import edits_in, is_edited
from ssi.work.events import REVIEWED, Event, merge, standing_decisions, standing_notes
from ssi.work.logs import LogFile, is_log
from ssi.work.tasks import SENSE_CELL


@dataclass
class Found:
    """What one file holds of a panel's items."""

    histories: Mapping[Item, Sequence[Event]] = field(default_factory=dict)
    cells: list[tuple[Item, Event]] = field(default_factory=list)
    """Those that a person may have edited, or typed."""
    strays: list[Event] = field(default_factory=list)
    """Events that fit no item."""

    @property
    def decided(self) -> int:
        items = {item for item, own in self.histories.items() if standing_decisions(merge(own))}
        return len(items | {item for item, cell in self.cells if cell.decides})


def take_in(files: Iterable[Found], panel: Panel) -> None:
    """All that is on record comes first, since an edit is told by setting its cell against that."""
    inventory, rules, cells = panel.inventory, panel.rules, []
    on_record: dict[Item, list[Event]] = defaultdict(list)
    for found in files:
        for item, events in found.histories.items():
            on_record[item] += events
        cells += found.cells
    for item, events in on_record.items():
        add_events(item, map(rules.with_role, events), inventory)
    typed = ((item, with_keys(cell, item, inventory)) for item, cell in cells)
    for item, edit in list(edits_in(typed, attrgetter("history"), panel.stored.warnings)):
        add_events(item, [rules.with_role(edit)], inventory)


def in_the_input(panel: Panel) -> Found:
    """The logs that were read with a panel's files, and the cells of a sheet that is one of them."""
    histories, strays = panel.place(panel.stored.events)
    stored = panel.stored.items.items()
    cells = [(panel.by_id[id_], c) for id_, own in stored for c in own.cells if id_ in panel.by_id]
    return Found(histories, cells, strays)


def in_file(path: Path, panel: Panel, corpus: Corpus | None = None, **options: Any) -> Found:
    """A log, an earlier result with any edits, or keys. `corpus` is the file if it has been read."""
    if migrations.is_sqlite(path):
        return in_log(migrations.sqlite_log(path), panel)
    if is_log(path):
        panel.logs.append(log := LogFile(path))
        return in_log(log.events, panel)
    corpus = corpus or read(path, **options | {"labels": panel.inventory.naming.labels})
    if corpus.stored.is_result:
        return _in_result(path, corpus, panel)
    if not any(corpus.items()):
        return Found()
    if len(corpus.answers) > 1 and not corpus.curated:
        raise InputError(f"{path}: not a file of SSI's decisions, but several annotators' answers")
    labels = labels_of(corpus, path)
    cells = key_cells(labels, Source.of(path).writer, panel)
    for item, cell in cells:
        _check_is_of_word(item, cell, labels.get(item.id), panel.inventory)
    return Found(cells=cells)


def in_log(events: Iterable[Event], panel: Panel) -> Found:
    histories, strays = panel.place(events)
    return Found(histories, strays=strays)


def _in_result(path: Path, corpus: Corpus, panel: Panel) -> Found:
    graph = corpus.stored.signature and corpus.stored.signature.graph
    has_own_labels = graph and (graph.inventory or graph.lexicon == NONE)
    if has_own_labels and not panel.inventory.edition.inventory:
        raise InputError(
            f"{path} is in a project's own labels, and these answers are being read as "
            f"{panel.inventory.edition.name}'s senses; give --inventory, or --lexicon none"
        )
    rows, stored = list(Panel.of(corpus, panel.inventory).items()), corpus.stored.items
    matched = panel.matcher.match({row: row.occurrence for row in rows})
    gone = [row for row in rows if row not in matched]
    return Found(
        {item: panel.from_a_result(row.history) for row, item in matched.items() if row.history},
        [(item, cell) for row, item in matched.items() for cell in stored[row.id].cells],
        [e for row in gone for e in (*row.history, *filter(is_edited, stored[row.id].cells))],
    )


def key_cells(labels: dict[str, Answer], writer: Event, panel: Panel) -> list[tuple[Item, Event]]:
    """Each line of a key file, as a decision."""
    cells, progress, name = [], Notes(panel.stored.warnings), f"{writer.file} {SENSE_CELL}"
    for item, answer in for_items(panel, labels, progress).items():
        cell = writer.but(names=answer.names, edition=answer.edition, cell=name)
        try:
            cells.append((item, with_keys(cell, item, panel.inventory)))
        except InputError as error:
            cause = str(error).removeprefix(f"item {item.id}: ")
            raise InputError(f"{answer.origin}: {cause}") from error
    return cells


def _check_is_of_word(item: Item, cell: Event, answer: Answer | None, inventory: Inventory) -> None:
    """Keys join by id alone, so another word's sense is taken as a sign that the ids have moved."""
    senses, _ = senses_today(item, cell.names, cell.edition, inventory)
    if senses and not any(
        is_of_word(s, item) or s.synset in item.senses.synsets or s.lemma == item.lemma
        for s in senses
    ):
        origin = answer.origin if answer else cell.file
        raise InputError(f"{origin}: {senses[0].key} is no sense of '{item.word}', item {item.id}")


def unmatched(where: Path | str, strays: Iterable[Event]) -> Iterator[str]:
    """What to say of the work that fits no word."""
    by_item = defaultdict(list)
    for event in strays:
        by_item[event.seen.item if event.seen else ""].append(event)
    for noun, standing in ("decision", standing_decisions), ("note", standing_notes):
        if ids := sorted(id_ for id_, events in by_item.items() if standing(merge(events))):
            yield f"{where}: kept, but fitting no word here: {counted(len(ids), noun)} ({some(ids)})"


def teach(path: Path, panel: Panel, progress: Progress, **options: Any) -> None:
    """Only what a person looked at: choices accepted in bulk would teach the method its own view."""
    alone = panel.with_answers(lambda item: item.answers)
    take_in([found := in_file(path, alone, **options)], alone)
    taught = [item for item in alone.items() if item.review and item.review.status == REVIEWED]
    for item in taught:
        panel.by_id[item.id].taught = item.reviewed or (NO_SENSE,)
    panel.stored.warnings += [*alone.stored.warnings, *unmatched(path, found.strays)]
    progress.note(f"Learning from {counted(len(taught), 'reviewed item')}.")
