"""Items of known answer, planted among the tasks: they rate the annotators, and need no review."""

from collections import Counter, defaultdict
from pathlib import Path
from typing import Any, NamedTuple

from ssi.corpus.item import Item
from ssi.corpus.panel import Panel
from ssi.corpus.standing import senses_today
from ssi.engine.dealing import KNOWN_FILE
from ssi.engine.review_files import Found, key_cells, take_in
from ssi.formats.read.reading import read_labels
from ssi.formats.read.source import Source
from ssi.lexicon.inventory import Inventory
from ssi.lexicon.senses import NO_SENSE, Sense
from ssi.support.progress import Progress
from ssi.support.wording import some
from ssi.work.events import PLANTED, Event
from ssi.work.tasks import Task


def plant(known: Path | None, panel: Panel, progress: Progress, **options: Any) -> None:
    """The answers in `known`, or else those that `ssi tasks` left in the inputs' folders."""
    folders = dict.fromkeys(path if path.is_dir() else path.parent for path in panel.paths)
    beside = [folder / KNOWN_FILE for folder in folders if (folder / KNOWN_FILE).is_file()]
    repeats: dict[tuple[str, str], list[Task]] = defaultdict(list)
    for task in (task for task in panel.stored.tasks.values() if task.is_repeat):
        repeats[task.batch, task.item].append(task)
    cells = []
    for path in [known] if known else beside:
        labels = read_labels(path, **options)
        if known or any(id_ in panel.by_id for id_ in labels):
            keys = key_cells(labels, Source.of(path).writer.but(who=PLANTED), panel)
            batch = path.parent.name
            planted = [_Planted(item, cell, repeats[batch, item.id]) for item, cell in keys]
            cells += [(p.item, p.key) for p in planted if not _is_own_gold(p, panel.inventory)]
            progress.note(f"{path}: right on the items of known answer: {_scores(planted, panel)}.")
    take_in([Found(cells=cells)], panel)  # they stand as reviewed, and so travel with every result


class _Planted(NamedTuple):
    item: Item
    key: Event
    repeats: list[Task]
    """If the item is an earlier batch's: the tasks in which it is planted."""


def _senses(item: Item, event: Event, inventory: Inventory) -> tuple[Sense, ...]:
    return senses_today(item, event.names, event.edition, inventory)[0]


def _is_own_gold(planted: _Planted, inventory: Inventory) -> bool:
    """Gold that came from a review stays that reviewer's, and what was agreed on stays unreviewed."""
    item, senses = planted.item, _senses(planted.item, planted.key, inventory)
    decided = (event for event in item.history if event.decides and event.who != PLANTED)
    if senses in [_senses(item, event, inventory) for event in decided]:
        return True
    return bool(planted.repeats) and sum({*senses} <= {*own} for own in item.answers.values()) > 1


def _scores(planted: list[_Planted], panel: Panel) -> str:
    """Of those whom it was planted on: an earlier batch's answers are what made it gold."""
    asked: Counter[str] = Counter()
    right: Counter[str] = Counter()
    for item, key, repeats in planted:
        synsets = {sense.synset for sense in _senses(item, key, panel.inventory) or [NO_SENSE]}
        again = (answer for task in repeats if (answer := task.answer) and answer.names)
        answers = {answer.who: _senses(item, answer, panel.inventory) for answer in again}
        for name, senses in (answers if repeats else item.answers).items():
            asked[name] += 1
            right[name] += any(sense.synset in synsets for sense in senses)
    worst_first = sorted(asked, key=lambda name: (right[name] / asked[name], name))
    scores = [f"{name} {right[name]:,} of {asked[name]:,}" for name in worst_first]
    return some(scores, 12) or "none answered"
