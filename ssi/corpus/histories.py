"""What an item's history comes to: a decision that stands, or a reason to review it again."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

from ssi.corpus.dating import label_use
from ssi.corpus.item import Item
from ssi.corpus.lookup import named_senses
from ssi.corpus.reviews import (
    NOTE,
    PLANTED,
    REVIEWED,
    History,
    Review,
    decision_ids,
    merge,
    note_by,
    standing_decisions,
)
from ssi.corpus.stored import StoredItem, StoredRun, outstanding
from ssi.language.sentences import packed
from ssi.lexicon.inventory import Inventory
from ssi.lexicon.senses import NO_SENSE, NO_TARGET, Sense
from ssi.support.errors import InputError
from ssi.targets.judgements import Judgement
from ssi.targets.target import Known

BULK_NOTE = re.compile(r"in bulk, from confidence [\d.e-]+")
"""What format 1 put in place of a note. No person wrote it."""
_NOTHING = StoredItem()


def add_events(item: Item, events: Iterable[Review], inventory: Inventory) -> None:
    """Merge events into an item's history, and let that settle the item or open it again."""
    item.history = merge(item.history, [completed(event, item, inventory) for event in events])
    decisions: dict[Review, tuple[Sense, ...]] = {}
    splits = []
    for event in standing_decisions(item.history):
        senses, split = senses_today(item, event.names, event.edition, inventory)
        decisions |= {} if split else {event: senses}
        splits += [f"{event.who or 'a reviewer'} chose it, and {split}"] * bool(split)
    now = item.occurrence
    current = {e: senses for e, senses in decisions.items() if e.seen and e.seen.reads_as(now)}
    item.review, item.known, item.reopened = None, None, ""
    if misfits := list(_misfits(item, current)):
        item.reopened = f"a reviewer's slip: {'; '.join(misfits)}"
    elif len({frozenset(s.synset for s in senses) for senses in current.values()}) > 1:
        item.reopened = f"reviewers differ: {'; '.join(map(_choice, current.items()))}"
    elif current:
        review, senses = current.popitem()
        is_planted = any(event.who == PLANTED for event in item.history)
        item.known = Known(senses, review.who, review.status == REVIEWED, is_planted)
        item.review = replace(review, note=note_by(review.who, item.history))
    elif decisions:
        before = (f'{_choice(d)} in "{d[0].seen and d[0].seen.text}"' for d in decisions.items())
        item.reopened = f"the sentence changed: {'; '.join(before)}"
    elif splits or item.split:
        item.reopened = f"a sense was split: {'; '.join(splits) or item.split}"


def with_stated(history: History, stated: Review) -> History:
    """A history, and what a stored item's plain fields state beyond it.

    Format 1 had those fields alone, and a person or a pipeline may have set them since.
    """
    if not (stated.decides or stated.note):
        return history
    events = list(history)
    known = {(event.status, frozenset(event.names)) for event in history}
    # The plain fields have today's labels, for an event that has those of its own day.
    is_relabelled = any(
        (e.who, e.when) == (stated.who, stated.when) and e.edition not in ("", stated.edition)
        for e in history
    )
    if (
        stated.decides
        and not is_relabelled
        and (stated.status, frozenset(stated.names)) not in known
    ):
        events.append(replace(stated, note="", replaces=decision_ids(history)))
    noted = {note_by(stated.who, history), *(event.note for event in history)}
    if stated.note and stated.note not in noted and not BULK_NOTE.fullmatch(stated.note):
        events.append(replace(stated, status=NOTE, names=()))
    return tuple(events)


def senses_today(
    item: Item, names: Iterable[str], edition: str, inventory: Inventory
) -> tuple[tuple[Sense, ...], str]:
    """The senses that some names of an edition stand for now, and what to say if one was split."""
    history = inventory.history
    if not history.current:
        return named_senses(item, names, inventory), ""
    try:
        meant = [history.meant(name, label_use(item), edition) for name in names]
    except InputError as error:
        raise InputError(f"item {item.id}: {error}") from error
    senses = named_senses(item, (label for each in meant for label in each.labels), inventory)
    return senses, "; ".join(filter(None, (each.split for each in meant)))


def take_stored(
    run: StoredRun, items: Iterable[Item], splits: Mapping[str, str], inventory: Inventory
) -> None:
    """Give each item all that was stored with it, other than a method's decision."""
    awaited = {item for item, *_ in outstanding(run, only_unreturned=True)}
    for item in items:
        stored = run.items.get(item.id) or _NOTHING
        item.batch, item.awaited, events = stored.batch, item.id in awaited, stored.history
        item.split = splits.get(item.id) or stored.split
        if stored.taught:
            taught, split = senses_today(item, stored.taught, stored.edition, inventory)
            item.taught = () if split else taught
        item.judgement = stored.judgement and _judgement(stored.judgement, item, stored, inventory)
        if row := stored.old_row:  # a sense that is not the gloss's is an edit
            senses = named_senses(item, stored.senses or (), inventory)
            unchanged = packed(" | ".join(sense.gloss for sense in senses)) == packed(row.gloss)
            events += row.if_unchanged if unchanged else row.if_edited
        if events or item.split:
            dated = (replace(e, edition=e.edition or stored.edition) for e in events)
            add_events(item, dated, inventory)


def _judgement(said: Judgement, item: Item, stored: StoredItem, inventory: Inventory) -> Judgement:
    """If its sense has been split, it backs neither part, and so has no weight."""
    if stored.edition in ("", inventory.history.current):
        return said
    senses, split = senses_today(item, [said.sense], stored.edition, inventory)
    return said._replace(sense=senses[0].key, weight=0 if split else said.weight)


def is_of_word(sense: Sense, item: Item) -> bool:
    return sense == NO_TARGET or sense in item.senses or sense in item.chosen


def completed(event: Review, item: Item, inventory: Inventory) -> Review:
    """With the text and the edition that it was given for, and its senses under their keys."""
    history = inventory.history
    if event.names and history.current and not event.edition:
        event = replace(event, edition=history.dated(event.who, label_use(item), event.names))
    if event.names and (event.folder or not event.who):
        keys = (_key(name, item, event.edition, inventory) for name in event.names)
        event = replace(event, names=tuple(k for k in dict.fromkeys(keys) if k != NO_SENSE.key))
    if event.seen:
        return event
    # A key file shows no text, so its keys are for the text that they were first read with.
    first = next((each.seen for each in item.history if each.id == event.id), None)
    return replace(event, seen=first or item.occurrence)


def _key(name: str, item: Item, edition: str, inventory: Inventory) -> str:
    history = inventory.history
    if history.current:
        if entry := history.entry(name, label_use(item), edition):
            return entry.sense
        if history.meant(name, label_use(item), edition).changes:
            return name
    return named_senses(item, [name], inventory)[0].key


def _misfits(item: Item, decisions: dict[Review, tuple[Sense, ...]]) -> Iterator[str]:
    """Another word's sense stands only from the page, which asks whether it is meant."""
    for event, senses in decisions.items():
        meant = event.who and not event.folder and event.seen and event.seen.lemma == item.lemma
        for sense in senses:
            if not (
                is_of_word(sense, item) or (sense.known and (meant or sense.lemma == item.lemma))
            ):
                yield f"{_choice((event, (sense,)))}, which is no sense of '{item.lemma}'"


def _choice(decision: tuple[Review, tuple[Sense, ...]]) -> str:
    event, senses = decision
    return f"{event.who or 'a reviewer'} chose {' '.join(s.key for s in senses) or 'no sense'}"
