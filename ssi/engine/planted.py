"""Items of known answer, planted among the tasks: they rate the annotators, and need no review."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from ssi.corpus.documents import Answer
from ssi.corpus.histories import add_events, senses_today
from ssi.corpus.item import Item
from ssi.corpus.panel import Panel
from ssi.corpus.reviews import PLANTED
from ssi.corpus.stored import StoredItem
from ssi.engine.dealing import KNOWN_FILE
from ssi.engine.stored import keys_as_events
from ssi.formats.read.reading import read_labels
from ssi.formats.read.results import edit_in
from ssi.lexicon.senses import NO_SENSE, Sense
from ssi.support.progress import Progress
from ssi.support.wording import some


def plant(known: Path | None, panel: Panel, progress: Progress, **options: Any) -> None:
    """The answers in `known`, or else those that `ssi tasks` left in the inputs' folders."""
    folders = dict.fromkeys(path if path.is_dir() else path.parent for path in panel.paths)
    beside = [folder / KNOWN_FILE for folder in folders if (folder / KNOWN_FILE).is_file()]
    for path in [known] if known else beside:
        labels = read_labels(path, **options)
        if known or any(item.id in labels for item in panel.items()):
            _apply(labels, path, panel, progress)


def _apply(labels: dict[str, Answer], path: Path, panel: Panel, progress: Progress) -> None:
    """They stand as reviewed, and so travel with every result."""
    inventory, given = panel.inventory, replace(edit_in(path), who=PLANTED)
    asked: Counter[str] = Counter()
    right: Counter[str] = Counter()
    for item, event in keys_as_events(labels, given, panel, progress).items():
        senses, _ = senses_today(item, event.names, event.edition, inventory)
        if not _is_own_gold(item, senses, path, panel):
            add_events(item, [event], inventory)
        synsets = {sense.synset for sense in senses or [NO_SENSE]}
        for name, answer in _answers_to(item, path, panel).items():
            asked[name] += 1
            right[name] += any(sense.synset in synsets for sense in answer)
    worst_first = sorted(asked, key=lambda name: (right[name] / asked[name], name))
    scores = [f"{name} {right[name]:,} of {asked[name]:,}" for name in worst_first]
    progress.note(
        f"{path}: right on the items of known answer: {some(scores, 12) or 'none answered'}."
    )


def _is_own_gold(item: Item, senses: Sequence[Sense], path: Path, panel: Panel) -> bool:
    """Gold that came from a review stays that reviewer's, and what was agreed on stays unreviewed."""
    decided = (event for event in item.history if event.decides and event.who != PLANTED)
    if senses in [senses_today(item, e.names, e.edition, panel.inventory)[0] for e in decided]:
        return True
    stored = panel.stored.items.get(item.id) or StoredItem()
    votes = sum(set(senses) <= set(answer) for answer in item.answers.values())
    return bool(_planted_again(stored, path)) and votes > 1


def _answers_to(item: Item, path: Path, panel: Panel) -> dict[str, Iterable[Sense]]:
    """Of those whom it was planted on: an earlier batch's answers are what made it gold."""
    stored = panel.stored.items.get(item.id) or StoredItem()
    answers: dict[str, Iterable[Sense]] = dict(item.answers)
    for name, (names, edition) in (stored.again or {}).items():
        answers[name], _ = senses_today(item, names, edition, panel.inventory)
    if here := _planted_again(stored, path):
        return {name: answers[name] for name in here if here[name] and name in answers}
    return answers


def _planted_again(stored: StoredItem, path: Path) -> dict[str, bool]:
    """For an earlier batch's item: who got it in the batch of `path`, and whether they answered."""
    batch, dealt = path.parent.name, stored.dealt or {}
    return {name: task.answered for (b, name), task in dealt.items() if b == batch and task.again}
