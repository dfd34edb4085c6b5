"""What an item takes over from the files that it was stored in, other than a method's suggestion."""

from collections.abc import Iterable, Mapping

from msgspec import structs

from ssi.corpus.dating import Relabelled
from ssi.corpus.item import Item
from ssi.corpus.lookup import named_senses
from ssi.corpus.records import Record
from ssi.corpus.standing import add_events, senses_today
from ssi.corpus.stored import StoredItem, StoredRun
from ssi.language.sentences import packed
from ssi.lexicon.inventory import Inventory
from ssi.work.tasks import outstanding

_NOTHING = StoredItem()


def take_stored(
    run: StoredRun,
    items: Iterable[Item],
    relabelled: Mapping[str, list[Relabelled]],
    inventory: Inventory,
) -> None:
    awaited = {task.item for task in outstanding(run.tasks.values(), only_unreturned=True)}
    awaited |= {task.item for task in run.pool.values()}
    for item in items:
        stored, changed = run.items.get(item.id, _NOTHING), relabelled.get(item.id, ())
        if stored is _NOTHING and not changed:
            continue
        carried, events = stored.record.as_given or (), stored.history
        # An answer that was stored in today's labels is still the one that its author first gave.
        first_given = {given.annotator for given in carried if not given.repeated_in}
        own = (each.given for each in changed if each.given.annotator not in first_given)
        item.as_given = tuple(dict.fromkeys([*carried, *own, *stored.repeats]))
        item.batch, item.awaited = stored.batch, item.id in awaited
        item.extra = tuple(name for name in stored.record.extra or () if name in item.answers)
        item.split = next((each.split for each in changed if each.split), stored.record.split or "")
        for name, (lemma, pos) in stored.readings.items():
            item.readings = {name: (lemma or item.lemma, pos or item.pos), **item.readings}
        carry_over(stored.record, item, inventory)
        if row := stored.old_row:  # a sense that is not the gloss's is an edit
            senses = named_senses(item, stored.senses or (), inventory)
            unchanged = packed(" | ".join(sense.gloss for sense in senses)) == packed(row.gloss)
            events += row.if_unchanged if unchanged else row.if_edited
        if events or item.split:
            add_events(item, events, inventory)


def carry_over(record: Record, item: Item, inventory: Inventory) -> None:
    """Give an item the lesson and the judge's answer that it had, unless it has newer ones."""
    edition = record.in_edition
    if record.taught and not item.taught:
        taught, split = senses_today(item, record.taught, edition, inventory)
        item.taught = () if split else taught
    if (said := record.judge) and not item.judgement:
        if edition not in ("", inventory.history.current):
            # If its sense has been split, it backs neither part, and so has no weight.
            senses, split = senses_today(item, [said.sense], edition, inventory)
            said = structs.replace(said, sense=senses[0].key, weight=0 if split else said.weight)
        item.judgement = said
