"""Decisions stored in files, merged into a panel's items."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from ssi.corpus.documents import Answer
from ssi.corpus.histories import add_events, completed, is_of_word, senses_today
from ssi.corpus.item import Item
from ssi.corpus.panel import Panel, for_items
from ssi.corpus.reviews import (
    REVIEWED,
    History,
    Occurrence,
    Review,
    standing_decisions,
    standing_notes,
)
from ssi.engine.log import ReviewLog, is_review_file
from ssi.engine.matching import match
from ssi.formats.read.reading import labels_of, read
from ssi.formats.read.results import edit_in
from ssi.lexicon.base import NONE
from ssi.lexicon.senses import NO_SENSE
from ssi.support.errors import InputError
from ssi.support.progress import Progress
from ssi.support.wording import counted, some

Stored = Sequence[tuple[Occurrence, History]]


def apply_reviews(paths: Iterable[Path], panel: Panel, progress: Progress, **options: Any) -> None:
    for path in paths:
        histories = stored_histories(path, panel, progress, **options)
        for item, history in histories.items():
            add_events(item, history, panel.inventory)
        decided = sum(bool(standing_decisions(history)) for history in histories.values())
        progress.note(f"{path}: a person has decided {counted(decided, 'item')}.")


def teach(path: Path, panel: Panel, progress: Progress, **options: Any) -> None:
    """Only what a person looked at: choices accepted in bulk would teach the method its own view."""
    count = 0
    for item, history in stored_histories(path, panel, progress, **options).items():
        add_events(alone := item.with_answers(item.answers), history, panel.inventory)
        if alone.review and alone.review.status == REVIEWED:
            item.taught, count = alone.reviewed or (NO_SENSE,), count + 1
    progress.note(f"Learning from {counted(count, 'reviewed item')}.")


def stored_histories(
    path: Path, panel: Panel, progress: Progress, **options: Any
) -> dict[Item, History]:
    """From a review's log; or from an earlier result, with any edits; or from keys."""
    if is_review_file(path):
        threads = sorted(ReviewLog(path).threads.values(), key=lambda thread: thread.revision)
        stored = [(thread.last_seen, tuple(thread.events)) for thread in threads]
    elif (
        earlier := read(path, **options | {"labels": panel.inventory.naming.labels})
    ).stored.is_result:
        signature = earlier.stored.signature
        has_labels = signature and (signature.inventory or signature.lexicon == NONE)
        if has_labels and not panel.inventory.edition.inventory:
            raise InputError(
                f"{path} is in a project's own labels, and these answers are being read as "
                f"{panel.inventory.edition.name}'s senses; give --inventory, or --lexicon none"
            )
        stored = [(i.occurrence, i.history) for i in Panel.of(earlier, panel.inventory).items()]
    elif not any(earlier.items()):
        return {}
    elif len(earlier.answers) > 1 and not earlier.curated:
        raise InputError(f"{path}: not a file of SSI's decisions, but several annotators' answers")
    else:
        return _from_keys(labels_of(earlier, path), path, panel, progress)
    matched = match({k: seen for k, (seen, _) in enumerate(stored)}, panel.items())
    report_unmatched(path, [each for k, each in enumerate(stored) if k not in matched], progress)
    return {item: stored[k][1] for k, item in matched.items() if stored[k][1]}


def report_unmatched(path: Path | str, stored: Stored, progress: Progress) -> None:
    for noun, standing in ("decision", standing_decisions), ("note", standing_notes):
        if ids := sorted(seen.item for seen, history in stored if standing(history)):
            found = counted(len(ids), noun)
            progress.note(f"{path}: kept, but fitting no word here: {found} ({some(ids)})")


def _from_keys(
    labels: dict[str, Answer], path: Path, panel: Panel, progress: Progress
) -> dict[Item, History]:
    """Keys join by id alone, so another word's sense is taken as a sign that the ids have moved."""
    histories: dict[Item, History] = {}
    for item, event in keys_as_events(labels, edit_in(path), panel, progress).items():
        senses, _ = senses_today(item, event.names, event.edition, panel.inventory)
        synsets = {sense.synset for sense in item.senses}
        if senses and not any(
            is_of_word(s, item) or s.synset in synsets or s.lemma == item.lemma for s in senses
        ):
            raise InputError(
                f"{labels[item.id].origin}: {senses[0].key} is no sense of '{item.word}', "
                f"item {item.id}"
            )
        histories[item] = (event,)
    return histories


def keys_as_events(
    labels: dict[str, Answer], edit: Review, panel: Panel, progress: Progress
) -> dict[Item, Review]:
    """Each item's keys as a decision like `edit`."""
    events = {}
    for item, answer in for_items(panel, labels, progress).items():
        try:
            event = replace(edit, names=answer.names, edition=answer.edition)
            events[item] = completed(event, item, panel.inventory)
        except InputError as error:
            raise InputError(
                f"{answer.origin}: {str(error).removeprefix(f'item {item.id}: ')}"
            ) from error
    return events
