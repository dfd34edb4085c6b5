"""Some items' answers as arrays, and how likely each sense makes them.

An annotator knows the sense with probability θ, their skill. Otherwise they guess, by how common
each sense is and by their own habit. So an answer makes the senses that it names

    1 + θ / ((1 − θ) × P(a guess falls within the answer))

times as likely as the others. An answer that is wide, or that its author gives anyway, says little.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ssi.lexicon.senses import Sense
from ssi.targets.target import Target

Array = NDArray[np.float64]
Places = NDArray[np.intp]
Word = tuple[str, str]
"""A lemma and its part of speech."""

_LEXICON_USES = 2
"""The lexicon's own counts are worth so many uses in the corpus."""
_LAST_PLACE = 3
"""Senses from this place on in a word's list share one habit."""


class Weighed(NamedTuple):
    log_odds: Array
    """By row: what all the answers say for the sense."""
    guess: Array
    """By cell: the chance that a guess of this annotator's is this sense."""
    within: Array
    """By answer: the chance that a guess falls within it."""


class _Table(NamedTuple):
    """What the uses of a word share."""

    senses: list[Sense]
    places: dict[str, int]
    """By synset."""
    listed: list[float]
    numbers: list[int]
    slots: list[str]


class Rows:
    """A row for each sense of each item: its word's senses, and any others that it was given."""

    def __init__(self, items: Sequence[Target]) -> None:
        self.items = items
        numbers: dict[tuple[Word, str], int] = {}
        tables: dict[object, _Table] = {}
        self.tables = []
        for item in items:
            others = [sense for sense in item.chosen if sense.synset not in item.senses.synsets]
            key = id(item.senses), item.lemma, item.pos, *[(s, s.synset) for s in others]
            if key not in tables:
                tables[key] = _table(item, [*item.senses, *others], numbers)
            self.tables.append(tables[key])
        self.numbered = list(numbers)
        """Each sense of each word, as that word and a synset."""
        self.sense = np.fromiter(chain.from_iterable(t.numbers for t in self.tables), np.intp)
        """By row: its place among those."""
        self.listed = np.array(list(chain.from_iterable(table.listed for table in self.tables)))
        self.sizes = np.array([len(table.senses) for table in self.tables], dtype=np.intp)
        self.starts = np.cumsum(self.sizes) - self.sizes
        self.item = np.repeat(np.arange(len(items)), self.sizes)

    def commonness(self, other_uses: Array) -> Array:
        """By row: the log of the sense's share of its word, given how many other uses have it."""
        return np.log(self.shares(other_uses + _LEXICON_USES * self.listed + 0.01))

    def shares(self, rows: Array) -> Array:
        return np.asarray(rows / np.bincount(self.item, rows)[self.item])

    def by_item(self, rows: Array) -> list["BySense"]:
        """Rounded, so that equal evidence ties exactly."""
        rounded = rows.round(7)
        return [
            BySense(t, rounded, at) for t, at in zip(self.tables, self.starts.tolist(), strict=True)
        ]


@dataclass(slots=True)
class BySense:
    """A figure for each sense of one item. Called with any other sense, it gives 0."""

    table: _Table
    rows: Array
    start: int

    def __call__(self, sense: Sense) -> float:
        place = self.table.places.get(sense.synset)
        return 0.0 if place is None else self.rows.item(self.start + place)

    def above(self, least: float) -> dict[str, float]:
        """By synset, those that are over `least`."""
        values = self.rows[self.start : self.start + len(self.table.senses)].tolist()
        return {s.synset: v for s, v in zip(self.table.senses, values, strict=True) if v > least}


class Ballots(Rows):
    """A cell is one row as one of its item's answers sees it."""

    def __init__(self, items: Sequence[Target]) -> None:
        super().__init__(items)
        answers = [(k, n, i.answers[n]) for k, i in enumerate(items) for n in sorted(i.answers)]
        self.names, self.annotator = _numbered([name for _, name, _ in answers])
        self.answered = np.array([k for k, _, _ in answers], dtype=np.intp)
        widths = self.sizes[self.answered]
        self.answer = np.repeat(np.arange(len(answers)), widths)
        firsts = np.cumsum(widths) - widths
        self.row = np.arange(widths.sum()) + (self.starts[self.answered] - firsts)[self.answer]
        said = {
            first + self.tables[k].places[sense.synset]: weight
            for first, (k, _, ballot) in zip(firsts.tolist(), answers, strict=True)
            for sense, weight in ballot.items()
        }
        self.said = np.zeros(len(self.row))
        self.said[list(said)] = list(said.values())
        slots, slot = _numbered(list(chain.from_iterable(table.slots for table in self.tables)))
        pairs = self.annotator[self.answer] * len(slots) + slot[self.row]
        distinct, self.habit = np.unique(pairs, return_inverse=True)
        self.habits = [
            (self.names[k // len(slots)], slots[k % len(slots)]) for k in distinct.tolist()
        ]

    def weigh(self, usual: Array, skills: Array, habits: Array, own: Array) -> Weighed:
        """`usual` is how readily anyone guesses each row, and `own` is what `own_work` gives."""
        guess = usual[self.row] * habits[self.habit]
        guess /= self.by_answer(guess)[self.answer]
        within = self.by_answer(guess * self.said)
        odds = (skills / (1 - skills))[self.annotator] / within
        cells = own[self.answer] * np.log1p(odds[self.answer] * self.said)
        log_odds = np.bincount(self.row, cells, len(self.item))
        return Weighed(log_odds.astype(float), guess, within)

    def own_work(self, copying: Mapping[tuple[str, str], float]) -> Array:
        """By answer: 1, or less where those who share their work with its author gave it too."""
        if not copying:
            return np.ones(len(self.answered))
        shared = (
            sum(copying.get((name, k), 0) for k, same in item.answers.items() if same == ballot)
            for item in self.items
            for name, ballot in sorted(item.answers.items())
        )
        return np.array([1 / (1 + each) for each in shared])

    def by_answer(self, cells: Array) -> Array:
        return np.bincount(self.answer, cells).astype(float)

    def by_annotator(self, answers: Array) -> Array:
        return np.bincount(self.annotator, answers).astype(float)

    def by_habit(self, cells: Array) -> Array:
        return np.bincount(self.habit, cells).astype(float)


def word_of(item: Target) -> Word:
    return item.lemma, item.pos


def listed_shares(item: Target, senses: Sequence[Sense]) -> list[float]:
    """Each sense's share of the word by the lexicon. One that it lacks is as rare as its rarest."""
    shares, rarest = item.senses.shares, item.senses.rarest
    return [shares.get(sense, rarest) for sense in senses]


def _table(item: Target, senses: list[Sense], numbers: dict[tuple[Word, str], int]) -> _Table:
    """`numbers` gets those of the senses that it lacks."""
    word, places = word_of(item), {sense.synset: k for k, sense in enumerate(senses)}
    own = [numbers.setdefault((word, sense.synset), len(numbers)) for sense in senses]
    return _Table(senses, places, listed_shares(item, senses), own, list(map(_slot, senses)))


def _slot(sense: Sense) -> str:
    """What a habit is of: a place in the word's list of senses, or a label that has no entry."""
    return f"#{min(sense.number, _LAST_PLACE)}" if sense.known and sense.described else sense.key


def _numbered(names: list[str]) -> tuple[list[str], Places]:
    """The distinct names, and each name's place among them."""
    places = {name: place for place, name in enumerate(sorted(set(names)))}
    return list(places), np.fromiter(map(places.__getitem__, names), np.intp)
