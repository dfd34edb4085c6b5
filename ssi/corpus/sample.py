"""The answers on which agreement is measured, where doubtful items have been given more of them.

Those extra answers would make the annotators look worse than they are. So a random share of the
items always gets two answers, and any other answer that was asked for out of doubt is left out.
"""

import math
from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from operator import attrgetter
from statistics import fmean, median_low

from ssi.corpus.documents import Corpus
from ssi.corpus.item import Item
from ssi.support.wording import counted, digest, natural
from ssi.work.tasks import NAMED

_SHARE, _MOST_DRAWN = 0.2, 400
"""Of the items. So many give agreement to within five points."""
_MOST_COMPARED = 300
_BEYOND_CHANCE = 4
"""Standard errors."""


def lot_of(item: Item) -> float:
    """A number from 0 to 1 that is as good as random, and is the same in every run."""
    return int(digest(item.id), 16) / 16**12


def random_share(items: Collection[Item]) -> set[Item]:
    """The items that are to get two answers, however sure the first is."""
    share = min(_SHARE, _MOST_DRAWN / max(1, len(items)))
    return {item for item in items if lot_of(item) < share}


def answers_by_chance(item: Item) -> int:
    return len(item.answers) - len(item.extra)


def sample_notice(items: Collection[Item]) -> str:
    """What to say beside a figure of agreement, if it leaves any answers out."""
    if not (extra := sum(len(item.extra) for item in items)):
        return ""
    sample = counted(sum(answers_by_chance(item) > 1 for item in items), "item")
    return (
        f"Agreement is measured on the sample of {sample} that got two answers or more by chance. "
        f"It leaves out {counted(extra, 'answer')} that went to doubtful items."
    )


def mark_extra_answers(items: Sequence[Item], corpus: Corpus) -> None:
    """SSI's own tasks say why they were dealt. Of other files, the pattern of answers must show it."""
    further = defaultdict(list)
    tasks = (task for task in corpus.stored.tasks.values() if task.purpose and task.is_answered)
    for task in sorted(tasks, key=attrgetter("turn")):
        further[task.item].append(task)
    if not further and len({len(item.answers) for item in items} - {0}) < 2:
        return
    drawn = random_share(items)
    for item in (item for item in items if item.id in further):
        purposes = {task.annotator.casefold(): task.purpose for task in further[item.id]}
        spelt = {name.casefold(): name for name in item.answers if name not in item.extra}
        due = 1 + (item in drawn) - len(spelt.keys() - purposes.keys())
        for name, purpose in ((spelt[k], purposes[k]) for k in purposes if k in spelt):
            if due > 0 and purpose != NAMED:
                due -= 1
            else:
                item.extra += (name,)
    files, answered = list(corpus.files), [item for item in items if item.answers]
    usual = median_low([answers_by_chance(item) for item in answered] or [0])
    regulars = set[str]().union(*(i.answers for i in answered if answers_by_chance(i) <= usual))

    def in_turn(item: Item) -> list[str]:
        """Its annotators who are not known to be extra, as the files list their answers.

        Those who answer only items with unusually many answers come last, wherever they are listed.
        """

        def place(name: str) -> tuple[object, ...]:
            origin = corpus.answers[name][item.id].origin
            return name not in regulars, [not origin.startswith(f) for f in files], natural(origin)

        return sorted((name for name in item.answers if name not in item.extra), key=place)

    if least := _given_to_all(answered, drawn, in_turn):
        for item in items:
            if answers_by_chance(item) > (due := max(least, 1 + (item in drawn))):
                item.extra += tuple(in_turn(item)[due:])


def _given_to_all(items: list[Item], drawn: set[Item], in_turn: Callable[[Item], list[str]]) -> int:
    """How many answers each item had before the doubtful ones got more. It is 0 if none did."""
    have_two = [
        [answers_by_chance(i) > 1 for i in items if (i in drawn) == is_in] for is_in in (1, 0)
    ]
    if _is_higher(*have_two):
        return 1
    paired = sorted((item for item in items if answers_by_chance(item) > 1), key=lot_of)
    least = min(map(answers_by_chance, paired), default=0)

    def were_disputed(got_more: bool) -> list[bool]:
        own = [i for i in paired if (answers_by_chance(i) > least) == got_more][:_MOST_COMPARED]
        first = ([set(item.answers[name]) for name in in_turn(item)[:least]] for item in own)
        return [not set.intersection(*ballots) for ballots in first]

    return least if _is_higher(were_disputed(True), were_disputed(False)) else 0


def _is_higher(one: list[bool], other: list[bool]) -> bool:
    """Whether the first share is higher than chance would make it."""
    if not (one and other):
        return False
    share = fmean(one + other)
    error = math.sqrt(share * (1 - share) * (1 / len(one) + 1 / len(other)))
    return fmean(one) - fmean(other) > _BEYOND_CHANCE * error
