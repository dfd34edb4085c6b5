"""What an item's history comes to: a decision that stands, or a reason to review it again.

A decision holds for what its author saw. It is carried over a renumbering or a merge of senses, and
lapses when the sentence changes, when its sense is split, or when the answers that it accepted change.
"""

from collections.abc import Callable, Iterable, Iterator
from itertools import starmap
from typing import NamedTuple

from ssi.corpus.dating import label_use
from ssi.corpus.item import Item
from ssi.corpus.lookup import named_senses
from ssi.lexicon.inventory import Inventory
from ssi.lexicon.senses import NO_SENSE, NO_TARGET, Sense
from ssi.support.errors import at
from ssi.targets.target import Known
from ssi.work.events import (
    ACCEPTED,
    PLANTED,
    REVIEWED,
    UNDONE,
    Event,
    History,
    latest,
    live,
    merge,
    note_by,
    standing_decisions,
)

DIFFER = "reviewers differ"


class Standing(NamedTuple):
    """The fields of an `Item` that follow from its history."""

    review: Event | None = None
    known: Known | None = None
    reopened: str = ""
    overruled: str = ""


class _Meaning(NamedTuple):
    """What a decision comes to today."""

    senses: tuple[Sense, ...]
    lapse: str = ""
    """Why it no longer holds, if it does not."""
    detail: str = ""


def add_events(item: Item, events: Iterable[Event], inventory: Inventory) -> None:
    """Merge events into an item's history, and let that settle the item or open it again."""
    item.history = merge(item.history, [completed(event, item, inventory) for event in events])
    item.review, item.known, item.reopened, item.overruled = what_stands(item, inventory)


def what_stands(item: Item, inventory: Inventory) -> Standing:
    meanings: dict[Event, _Meaning] = {}

    def meaning(event: Event) -> _Meaning:
        return meanings.get(event) or meanings.setdefault(event, _meaning(event, item, inventory))

    decisions = standing_decisions(item.history, lambda event: not meaning(event).lapse)
    current = {event: meaning(event).senses for event in decisions if not meaning(event).lapse}
    if misfits := list(_misfits(item, current)):
        return Standing(reopened=f"a reviewer's slip: {'; '.join(misfits)}")
    if len({frozenset(s.synset for s in senses) for senses in current.values()}) > 1:
        return Standing(reopened=f"{DIFFER}: {'; '.join(starmap(_choice, current.items()))}")
    if current:
        review, senses = current.popitem()
        is_planted = any(event.who == PLANTED for event in item.history)
        return Standing(
            review.but(note=note_by(review.who, item.history)),
            Known(senses, review.who, review.status == REVIEWED, is_planted),
            overruled="; ".join(_overruled(review, item.history, meaning)),
        )
    if decisions:
        details = "; ".join(meaning(event).detail for event in decisions)
        return Standing(reopened=f"{meaning(decisions[-1]).lapse}: {details}")
    return Standing(reopened=item.split and f"a sense was split: {item.split}")


def _meaning(event: Event, item: Item, inventory: Inventory) -> _Meaning:
    senses, split = senses_today(item, event.names, event.edition, inventory)
    if split:
        return _Meaning(senses, "a sense was split", f"{_author(event)} chose it, and {split}")
    if event.seen and not event.seen.reads_as(item.occurrence):
        said = f'{_choice(event, senses)} in "{event.seen.text}"'
        return _Meaning(senses, "the sentence changed", said)
    if event.status == ACCEPTED and not _has_its_answers(event, senses, item, inventory):
        said = f"{_choice(event, senses)} in bulk before that"
        return _Meaning(senses, "the answers changed", said)
    return _Meaning(senses)


def _has_its_answers(
    event: Event, accepted: tuple[Sense, ...], item: Item, inventory: Inventory
) -> bool:
    """Whether an item has the answers that were accepted, or now has everyone's for that sense."""

    def synsets(answers: Iterable[Iterable[Sense]]) -> list[list[str]]:
        return sorted(sorted({sense.synset for sense in answer}) for answer in answers)

    if not set(accepted).isdisjoint(item.shared):
        return True
    if event.answers is None:  # an earlier version did not record them
        return not item.answers or not set(accepted).isdisjoint(item.chosen)
    if event.answers == item.answer_keys and event.edition == inventory.history.current:
        return True
    then = (senses_today(item, names, event.edition, inventory)[0] for names in event.answers)
    return synsets(then) == synsets(item.answers.values())


def _overruled(
    ruling: Event, history: History, meaning: Callable[[Event], _Meaning]
) -> Iterator[str]:
    if ruling.is_ruling:
        for event in latest(live(history, REVIEWED, UNDONE)):
            if event.status == UNDONE and ruling.key in event.replaces:
                yield f"{_author(event)} took it back"
            elif event.decides and {*meaning(event).senses} != {*meaning(ruling).senses}:
                yield _choice(event, meaning(event).senses)


def senses_today(
    item: Item, names: Iterable[str], edition: str, inventory: Inventory
) -> tuple[tuple[Sense, ...], str]:
    """The senses that some names of an edition stand for now, and what to say if one was split."""
    history = inventory.history
    if not history.current:
        return named_senses(item, names, inventory), ""
    with at(f"item {item.id}"):
        meant = [history.meant(name, label_use(item), edition) for name in names]
    senses = named_senses(item, (label for each in meant for label in each.labels), inventory)
    return senses, "; ".join(filter(None, (each.split for each in meant)))


def is_of_word(sense: Sense, item: Item) -> bool:
    return sense == NO_TARGET or sense in item.senses or sense in item.chosen


def completed(event: Event, item: Item, inventory: Inventory) -> Event:
    """An event from a file, with an id, and with the text and the edition that it was given for."""
    return event if event.id else with_keys(event, item, inventory).identified()


def with_keys(event: Event, item: Item, inventory: Inventory) -> Event:
    """With its senses under their keys, however a person typed them."""
    history = inventory.history
    if event.names and history.current and not event.edition:
        event = event.but(edition=history.dated(event.who, label_use(item), event.names))
    if event.names and (event.folder or not event.who):
        keys = keys_of(event.names, item, event.edition, inventory)
        event = event.but(names=tuple(key for key in keys if key != NO_SENSE.key))
    # A key file shows no text, so its keys are for the text that they are first read with.
    return event if event.seen else event.but(seen=item.occurrence)


def keys_of(
    names: Iterable[str], item: Item, edition: str, inventory: Inventory
) -> tuple[str, ...]:
    """The keys that some names had in an edition."""

    def key(name: str) -> str:
        history = inventory.history
        if history.current:
            if entry := history.entry(name, label_use(item), edition):
                return entry.sense
            if history.meant(name, label_use(item), edition).changes:
                return name
        return named_senses(item, [name], inventory)[0].key

    return tuple(dict.fromkeys(map(key, names)))


def _misfits(item: Item, decisions: dict[Event, tuple[Sense, ...]]) -> Iterator[str]:
    """Another word's sense stands only from the page, which asks whether it is meant."""
    for event, senses in decisions.items():
        meant = event.who and not event.folder and event.seen and event.seen.lemma == item.lemma
        for sense in senses:
            if not (
                is_of_word(sense, item) or (sense.known and (meant or sense.lemma == item.lemma))
            ):
                yield f"{_choice(event, (sense,))}, which is no sense of '{item.lemma}'"


def _choice(event: Event, senses: tuple[Sense, ...]) -> str:
    return f"{_author(event)} chose {' '.join(s.key for s in senses) or NO_SENSE.key}"


def _author(event: Event) -> str:
    return event.who or "a reviewer"
