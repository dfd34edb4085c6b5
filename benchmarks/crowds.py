"""Simulated annotators with the faults that real ones have, answering items of known sense."""

import random
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple, TypeVar

from ssi.corpus.item import Item
from ssi.lexicon.senses import Sense
from ssi.targets.target import Ballot

T = TypeVar("T")


class Task(NamedTuple):
    senses: Sequence[str]
    """The commonest first."""
    right: str
    lure: str
    """The wrong sense that tempts everyone, so that errors are shared."""
    difficulty: float


Given = Mapping[str, list[str]]
Worker = Callable[[Task, Given, random.Random], list[str]]
"""Answers a task, and may look at the answers so far."""


class Crowd(NamedTuple):
    workers: Sequence[Worker]
    per_item: int | None = None
    """How many are drawn for each item, where not all answer it."""


def leaders(scores: Mapping[T, float]) -> list[T]:
    """The senses that are tied for the top. A tie counts as a draw among them."""
    return [sense for sense, score in scores.items() if score == max(scores.values())]


def careful(accuracy: float) -> Worker:
    def answer(task: Task, _: Given, draw: random.Random) -> list[str]:
        if draw.random() > (1 - accuracy) * task.difficulty:
            return [task.right]
        wrong = [sense for sense in task.senses if sense != task.right]
        return [task.lure if draw.random() < 0.5 else draw.choice(wrong)]

    return answer


def spammer(task: Task, _: Given, draw: random.Random) -> list[str]:
    return [draw.choice(task.senses)]


def always(place: int) -> Worker:
    return lambda task, _, __: [task.senses[place]]


def copier(of: str, share: float) -> Worker:
    own = careful(0.6)
    return lambda t, given, draw: given[of] if draw.random() < share else own(t, given, draw)


def wide(accuracy: float) -> Worker:
    own = careful(accuracy)
    return lambda t, given, draw: sorted({*own(t, given, draw), *draw.sample(t.senses, 2)})


def mixed_crowd(size: int) -> list[Worker]:
    honest = [careful(0.6 + 0.3 * k / size) for k in range(size * 6 // 10)]
    return [*honest, *[spammer, spammer, always(0), always(-1)] * (size // 10)]


CROWDS = {
    "Three alike": Crowd([careful(0.8)] * 3),
    "Three experts": Crowd([careful(0.95)] * 3),
    "Nine alike": Crowd([careful(0.7)] * 9),
    "Twenty-one alike": Crowd([careful(0.65)] * 21),
    "Two spammers in five": Crowd([*[careful(0.8)] * 3, spammer, spammer]),
    "Two in five always give a rare sense": Crowd([*[careful(0.75)] * 3, *[always(-1)] * 2]),
    "Two lazy in five": Crowd([*[careful(0.75)] * 3, *[always(0)] * 2]),
    "One lazy in three": Crowd([*[careful(0.8)] * 2, always(0)]),
    "A copier in three": Crowd([careful(0.8), careful(0.8), copier("w0", 0.9)]),
    "A poor worker and a copier in five": Crowd(
        [careful(0.55), copier("w0", 1), *[careful(0.75)] * 3]
    ),
    "A poor worker and two part-time copiers in seven": Crowd(
        [careful(0.55), *[copier("w0", 0.7)] * 2, *[careful(0.75)] * 4]
    ),
    "Two in four give several senses": Crowd([*[careful(0.8)] * 2, *[wide(0.7)] * 2]),
    "Three of a mixed crowd of 30": Crowd(mixed_crowd(30), 3),
    "Five of a mixed crowd of 200": Crowd(mixed_crowd(200), 5),
}


def answers(crowd: Crowd, senses: Sequence[str], right: str, draw: random.Random) -> Given:
    """What a crowd makes of one item."""
    lure = draw.choice([sense for sense in senses if sense != right][:2])
    task = Task(senses, right, lure, draw.choice([0.4, 0.4, 1, 2.2]))
    everyone = range(len(crowd.workers))
    given: dict[str, list[str]] = {}
    for k in sorted(draw.sample(everyone, crowd.per_item or len(everyone))):
        given[f"w{k}"] = crowd.workers[k](task, given, draw)
    return given


def ballots(crowd: Crowd, item: Item, right: Sense, draw: random.Random) -> dict[str, Ballot]:
    """The same, for an item of a real text."""
    senses = {sense.key: sense for sense in item.senses}
    given = answers(crowd, [*senses], right.key, draw) if right.key in senses else {}
    return {name: {senses[key]: 1.0 for key in keys} for name, keys in given.items()}


def bare_items(count: int, draw: random.Random) -> Iterator[tuple[str, list[str], str]]:
    """Uses of up to twenty words of two to six senses: each lemma, its labels, and the right one."""
    words = [(draw.randint(2, 6), draw.uniform(0.3, 2)) for _ in range(draw.randint(1, 20))]
    for _ in range(count):
        word = draw.randrange(len(words))
        labels = [f"s{k}" for k in range(1, words[word][0] + 1)]
        shares = [k ** -words[word][1] for k in range(1, len(labels) + 1)]
        yield f"word{word}", labels, draw.choices(labels, shares)[0]
