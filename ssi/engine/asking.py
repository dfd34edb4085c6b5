"""Which items to ask about next: those where an answer is expected to mend most errors."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from ssi.corpus.decisions import Decision
from ssi.corpus.item import Item
from ssi.corpus.panel import Panel
from ssi.corpus.records import Record
from ssi.corpus.sample import lot_of, random_share
from ssi.evidence.hand_set import LEAST_WORTH
from ssi.methods.combined.prospects import Prospects, Suggested
from ssi.work.tasks import POOLED, outstanding


class Want(NamedTuple):
    """An answer that is worth having."""

    item: Item
    after: int
    """How many answers the item has before this one."""
    worth: float = 0
    """The errors that it is expected to mend."""
    is_for_the_sample: bool = False


class Wanted(NamedTuple):
    """Each list has the most useful first. Equals are in a random order."""

    first: list[Want]
    """The first answers of the items that have none."""
    sample: list[Want]
    """The second answers of the random share."""
    doubtful: list[Want]

    @classmethod
    def of(cls, panel: Panel, prospects: Prospects) -> "Wanted":
        """What a reviewer has decided, or has to, is not asked about."""
        items, pooled = list(panel.items()), {task.item for task in panel.stored.pool.values()}
        drawn, wanted = random_share(items), cls([], [], [])
        for item in sorted((i for i in items if not (i.review or i.reopened)), key=lot_of):
            if not (item.answers or item.senses or item.id in pooled):
                continue
            worths = enumerate(prospects.worths.get(item, ()), start=len(item.answers))
            wants = [Want(item, after, worth) for after, worth in worths]
            if not item.answers:
                wanted.first.append(Want(item, 0))
            if item in drawn and len(item.answers) < 2 + len(item.extra):
                second = wants.pop(0) if wants else Want(item, 1)
                wanted.sample.append(second._replace(is_for_the_sample=True))
            wanted.doubtful.extend(want for want in wants if want.worth >= LEAST_WORTH)
        wanted.doubtful.sort(key=lambda want: -want.worth)
        return wanted

    def undealt(self, panel: Panel) -> list[Want]:
        """All of them in order, without those that tasks will bring which are still out."""
        coming, wants = answers_to_come(panel), (want for wants in self for want in wants)
        return [w for w in wants if w.after >= len(w.item.answers) + coming[w.item.id]]


def answers_to_come(panel: Panel) -> Counter[str]:
    """By item: how many of its tasks are still out."""
    return Counter(t.item for t in outstanding(panel.stored.tasks.values(), only_unreturned=True))


def who_has_had(panel: Panel) -> dict[str, set[str]]:
    """By item: who has answered it or been dealt it, with their names in lower case."""
    had = defaultdict(set, {i.id: set(map(str.casefold, i.answers)) for i in panel.items()})
    for task in (task for task in panel.stored.tasks.values() if task.purpose != POOLED):
        had[task.item].add(task.annotator.casefold())
    return had


def careful_among(names: Iterable[str], prospects: Prospects) -> list[str]:
    """Those who do not look careless; or all of them, if all do."""
    careless, names = set(map(str.casefold, prospects.careless)), list(names)
    return [name for name in names if name.casefold() not in careless] or names


def as_suggested(held: Decision | Record) -> Suggested:
    if isinstance(held, Record):
        return Suggested(held.senses, {c.sense: c.from_text or 0 for c in held.candidates})
    keys = [sense.key for sense in held.senses]
    return Suggested(keys, {c.sense.key: c.from_text for c in held.candidates})
