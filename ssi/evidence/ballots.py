"""Some items' answers as arrays, and how likely each sense makes them.

An annotator knows the sense with probability θ, their skill. Otherwise they guess, by how common
each sense is and by their own habit. So an answer makes the senses that it names

    1 + θ / ((1 − θ) × P(a guess falls within the answer))

times as likely as the others. An answer that is wide, or that its author gives anyway, says little.
"""

from collections.abc import Callable, Mapping, Sequence
from itertools import chain
from typing import TYPE_CHECKING, NamedTuple, TypeVar

import numpy as np

from ssi.evidence.hand_set import LAST_HABIT, LEXICON_USES, UNSEEN_USES
from ssi.evidence.options import Array, Options, Places, ranges
from ssi.lexicon.senses import Sense
from ssi.targets.target import Target

if TYPE_CHECKING:
    from scipy.sparse import csr_array

N = TypeVar("N", str, tuple[tuple[int, float], ...])
Word = tuple[str, str]
"""A lemma and its part of speech."""
_CELLS_AT_A_TIME = 50_000
"""So many stay in the processor's cache."""


class Weighed(NamedTuple):
    log_odds: Array
    """By row: what all the answers say for the sense."""
    guess: Array
    """By mark: the chance that a guess of its annotator's is this sense."""
    within: Array
    """By answer: the chance that a guess falls within it."""
    mean: Callable[[Array], Array]
    """Given a figure for each row, it gives by answer the mean figure of its author's guesses."""
    by_habit: Callable[[Array], Array]
    """Given a number of guesses for each answer, it gives how many of them fall under each habit."""


class Table(NamedTuple):
    """What the uses of a word share."""

    senses: list[Sense]
    places: dict[str, int]
    """By synset."""
    listed: list[float]
    """Each sense's share of the word by the lexicon. One that it lacks is as rare as its rarest."""
    numbers: list[int]
    slots: list[str]


class Ballots(Options):
    """The answers to some items. Each has a row for each sense of its word, and any other it was given.

    A mark is one sense of one answer. A cell is one of an item's rows, as one of its answers sees
    it. A view is one of a word's senses as one annotator sees it, and so is shared by many cells.
    """

    def __init__(self, items: Sequence[Target]) -> None:
        self.items = items
        self._add_rows()
        self.names, self.annotator = _numbered(list(chain.from_iterable(i.answers for i in items)))
        self.answered = np.repeat(np.arange(len(items)), [len(item.answers) for item in items])
        """By answer: its item."""
        self.widths = self.sizes.astype(np.int32)[self.answered]
        self.firsts = np.r_[0, np.cumsum(self.widths)].astype(np.int32)
        """By answer: its first cell."""
        self.cell_row = ranges(self.starts[self.answered], self.widths)
        self._add_marks()
        self._add_views()

    def _add_rows(self) -> None:
        numbers: dict[tuple[Word, str], int] = {}
        places: dict[object, int] = {}
        self.distinct: list[Table] = []
        own = []
        for item in self.items:
            others = [sense for sense in item.chosen if sense.synset not in item.senses.synsets]
            key = id(item.senses), item.lemma, item.pos, *[(s, s.synset) for s in others]
            own.append(places.setdefault(key, len(places)))
            if len(places) > len(self.distinct):
                self.distinct.append(_table(item, [*item.senses, *others], numbers))
        self.table = np.array(own, dtype=np.intp)
        """By item: its place among the distinct tables."""
        self.tables = [self.distinct[place] for place in own]
        super().__init__(len(table.senses) for table in self.tables)
        self.numbered = list(numbers)
        """Each sense of each word, as that word and a synset."""
        self.sense = np.fromiter(chain.from_iterable(t.numbers for t in self.tables), np.intp)
        """By row: its place among those."""
        self.listed = np.fromiter(chain.from_iterable(t.listed for t in self.tables), float)

    def _add_marks(self) -> None:
        ballots = list(chain.from_iterable(item.answers.values() for item in self.items))
        tables, (_, ids) = self.table[self.answered], _distinct(np.fromiter(map(id, ballots), int))
        examples, kind = _distinct(ids * len(self.distinct) + tables)
        marks = [
            sorted((places[sense.synset], weight) for sense, weight in ballots[k].items())
            for k in examples.tolist()
            for places in [self.distinct[tables[k]].places]
        ]
        _, alike = _numbered(list(map(tuple, marks)))
        self._bloc = self.answered * len(marks) + alike[kind]
        """By answer: a number that those have in common which say the same of one item."""
        counts = np.array(list(map(len, marks)), dtype=np.intp)
        own = ranges((np.cumsum(counts) - counts)[kind], counts[kind])
        places, weights = np.array(list(chain(*marks))).reshape(-1, 2).T
        self.answer = np.repeat(np.arange(len(ballots)), counts[kind])
        self.cell = self.firsts[self.answer] + places.astype(np.int32)[own]
        self.row, self.said = self.cell_row[self.cell].astype(np.intp), weights[own]

    def _add_views(self) -> None:
        examples, own = _distinct(self.table[self.answered] * len(self.names) + self.annotator)
        sizes, tables = self.widths[examples], self.table[self.answered[examples]]
        self.cell_view = ranges((np.cumsum(sizes) - sizes)[own], self.widths)
        self.view_annotator = np.repeat(self.annotator[examples], sizes)
        self.view_sense = self.sense[ranges(self.starts[self.answered[examples]], sizes)]
        slots, slot = _numbered([s for k in tables.tolist() for s in self.distinct[k].slots])
        examples, self._view_habit = _distinct(self.view_annotator * len(slots) + slot)
        both = zip(self.view_annotator[examples].tolist(), slot[examples].tolist(), strict=True)
        self.habits = [(self.names[annotator], slots[each]) for annotator, each in both]
        self._habit = self._view_habit[self.cell_view[self.cell]]

    def commonness(self, other_uses: Array) -> Array:
        """By row: the log of the sense's share of its word, given how many other uses have it."""
        return np.log(self.shares(other_uses + LEXICON_USES * self.listed + UNSEEN_USES))

    def weigh(self, usual: Array, skills: Array, habits: Array, own: Array) -> Weighed:
        """`usual` is how readily anyone guesses each row, and `own` is what `own_work` gives."""
        cells, views = np.empty(len(self.cell_row)), habits[self._view_habit]
        for start in range(0, len(cells), _CELLS_AT_A_TIME):
            part = slice(start, start + _CELLS_AT_A_TIME)
            cells[part] = views.take(self.cell_view[part]) * usual.take(self.cell_row[part])
        liked = self.table_of(cells)
        totals = liked @ np.ones(len(usual))
        guess = usual[self.row] * habits[self._habit] / totals[self.answer]
        within = self.by_answer(guess * self.said)
        odds = (skills / (1 - skills))[self.annotator] / within
        log_odds = self.by_row(own[self.answer] * np.log1p(odds[self.answer] * self.said))

        def by_habit(guesses: Array) -> Array:
            views = (guesses / totals) @ self.table_of(cells, by_view=True)
            return np.bincount(self._view_habit, views).astype(float)

        def mean(rows: Array) -> Array:
            return np.asarray(liked @ rows / totals)

        return Weighed(log_odds, guess, within, mean, by_habit)

    def table_of(self, cells: Array, by_view: bool = False) -> "csr_array":
        """A sparse matrix of answers against rows, or against views."""
        from scipy.sparse import csr_array  # slow to import, and plain text does without

        columns, size = (
            (self.cell_view, self.view_sense) if by_view else (self.cell_row, self.choice)
        )
        return csr_array((cells, columns, self.firsts), (len(self.answered), len(size)))

    def own_work(self, copying: Mapping[tuple[str, str], float]) -> Array:
        """By answer: 1, or less where those who share their work with its author gave it too."""
        from scipy.sparse import csr_array

        places, ones = {name: k for k, name in enumerate(self.names)}, np.ones(len(self.answered))
        pairs = [
            (places[a], places[b], s) for (a, b), s in copying.items() if {a, b} <= places.keys()
        ]
        if not pairs:
            return ones
        first, second, shares = zip(*pairs, strict=True)
        shared = csr_array((shares, (first, second)), (len(places), len(places)))
        _, bloc = _distinct(self._bloc)
        members = csr_array((ones, (bloc, self.annotator)))
        return np.asarray(1 / (1 + (members @ shared)[bloc, self.annotator]))

    def by_row(self, marks: Array) -> Array:
        return np.bincount(self.row, marks, len(self.choice)).astype(float)

    def by_answer(self, marks: Array) -> Array:
        return np.bincount(self.answer, marks).astype(float)

    def by_habit(self, marks: Array) -> Array:
        return np.bincount(self._habit, marks, len(self.habits)).astype(float)

    def by_annotator(self, answers: Array) -> Array:
        return np.bincount(self.annotator, answers).astype(float)


def word_of(item: Target) -> Word:
    return item.lemma, item.pos


def _table(item: Target, senses: list[Sense], numbers: dict[tuple[Word, str], int]) -> Table:
    """`numbers` gets those of the senses that it lacks."""
    word, places = word_of(item), {sense.synset: k for k, sense in enumerate(senses)}
    own = [numbers.setdefault((word, sense.synset), len(numbers)) for sense in senses]
    listed = [item.senses.shares.get(sense, item.senses.rarest) for sense in senses]
    return Table(senses, places, listed, own, list(map(_slot, senses)))


def _slot(sense: Sense) -> str:
    """What a habit is of: a place in the word's list of senses, or a label that has no entry."""
    return f"#{min(sense.number, LAST_HABIT)}" if sense.known and sense.described else sense.key


def _distinct(numbers: Places) -> tuple[Places, Places]:
    """The place of one of each distinct number, and each number's place among those."""
    _, examples, places = np.unique(numbers, return_index=True, return_inverse=True)
    return examples, places


def _numbered(names: list[N]) -> tuple[list[N], Places]:
    """The distinct names, and each name's place among them."""
    places = {name: place for place, name in enumerate(sorted(set(names)))}
    return list(places), np.fromiter(map(places.__getitem__, names), np.intp)
