"""Some items as arrays, with a row for each answer that may be right, and the evidence on each."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from itertools import chain

import numpy as np

from ssi.evidence.ballots import Ballots
from ssi.evidence.consensus import Consensus
from ssi.evidence.options import Array, Mask, Options, ranges
from ssi.lexicon.senses import NO_SENSE, Sense
from ssi.targets.contexts import Context
from ssi.targets.target import Target

Terms = dict[str, Array]
"""By each term's name, `kind.term`: a value for each row, or NaN where it has not been measured."""
Found = Mapping[str, Sequence[float]]
"""For each term, a value for each of some senses of one item."""


class Cases(Options):
    """An item's options are its word's senses, any others that it was given, and that none fits."""

    def __init__(
        self,
        items: Mapping[Target, Context],
        consensus: Consensus,
        others: Mapping[Target, Sequence[Sense]] = {},
    ) -> None:
        """`others` are further options for some of the items."""
        self.items, self.contexts = list(items), list(items.values())
        self.consensus, self.ballots = consensus, Ballots(self.items)
        lists: dict[object, tuple[Target, dict[str, Sense], dict[str, int]]] = {}
        self._lists = []
        for item, table in zip(self.items, self.ballots.tables, strict=True):
            more = others.get(item, ())
            if not (found := lists.get(key := (id(table), *more))):
                senses = {sense.synset: sense for sense in table.senses}
                senses |= {s.synset: s for s in (*more, NO_SENSE) if s.synset not in senses}
                found = lists[key] = item, senses, {id_: k for k, id_ in enumerate(senses)}
            self._lists.append(found)
        super().__init__(len(senses) for _, senses, _ in self._lists)
        self._places = {item: place for place, item in enumerate(self.items)}
        self._starts: list[int] = self.starts.tolist()
        self._ballot_rows = ranges(self.starts, self.ballots.sizes)
        self.votes = self.of_ballots(self.ballots.by_row(self.ballots.said))
        self.is_chosen: Mask = self.votes > 0
        self.is_answered: Mask = self.of_items(bool(item.answers) for item in self.items) > 0
        self.is_disputed: Mask = self.of_items(item.disputed for item in self.items) > 0
        self.terms: Terms = {}
        self.is_read: Mask = np.zeros(len(self.choice), bool)
        """Whether all the evidence of the text has been put to the row, and not a glance only."""

    @cached_property
    def commonness(self) -> Array:
        """By row of the ballots, as the consensus gives it."""
        return self.consensus.commonness(self.ballots)

    @cached_property
    def lead(self) -> Array:
        """By row: how many votes its item's first sense is ahead of the second."""
        most = self.most(self.votes)
        is_tied = self.sums(self.votes == most)[self.choice] > 1
        return np.where(is_tied, 0, most - self.most(self.votes * (self.votes < most)))

    def senses(self, item: Target) -> list[Sense]:
        """Its options, in the order of its rows."""
        return list(self._lists[self._places[item]][1].values())

    def rows(self, item: Target, senses: Iterable[Sense]) -> list[int]:
        """Those of these senses that are among its options."""
        place = self._places[item]
        start, places = self._starts[place], self._lists[place][2]
        return [start + places[sense.synset] for sense in senses if sense.synset in places]

    def span(self, item: Target) -> slice:
        place = self._places[item]
        return slice(self._starts[place], self._starts[place] + len(self._lists[place][1]))

    def marking(self, senses: Mapping[Target, Iterable[Sense]]) -> Mask:
        marked = np.zeros(len(self.choice), bool)
        marked[[row for item, own in senses.items() for row in self.rows(item, own)]] = True
        return marked

    def senses_at(self, rows: Mask) -> dict[Target, list[Sense]]:
        found = defaultdict(list)
        for row, place in zip(
            np.flatnonzero(rows).tolist(), self.choice[rows].tolist(), strict=True
        ):
            item = self.items[place]
            found[item].append(self.senses(item)[row - self._starts[place]])
        return dict(found)

    def among_candidates(
        self, candidates: Mapping[Target, Sequence[Sense]], log_odds: Array
    ) -> dict[Target, Mapping[Sense, float]]:
        """The chance of each candidate of some items, if one of them is right."""
        rows = [row for item, senses in candidates.items() for row in self.rows(item, senses)]
        options = Options(map(len, candidates.values()))
        chances = zip(
            candidates.items(), options.split(options.chances(log_odds[rows])), strict=True
        )
        return {item: dict(zip(senses, own, strict=True)) for (item, senses), own in chances}

    def of_items(self, values: Iterable[float]) -> Array:
        """By row, from a value for each item."""
        return np.fromiter(values, float)[self.choice]

    def of_senses(self, value: Callable[[Target, Sense], float]) -> Array:
        """By row, from a value that is the same for every use of a word."""
        distinct = {id(own): own for own in self._lists}.items()
        values = {key: [value(item, s) for s in own.values()] for key, (item, own, _) in distinct}
        return np.fromiter(chain.from_iterable(values[id(own)] for own in self._lists), float)

    def of_ballots(self, values: Array) -> Array:
        """By row, from the rows of the ballots. The others have 0."""
        found = np.zeros(len(self.choice))
        found[self._ballot_rows] = values.round(7)  # so that equal evidence ties exactly
        return found

    def in_ballots(self, values: Array) -> Array:
        """By row of the ballots, from the rows here."""
        return values[self._ballot_rows]

    def add(self, measured: Iterable[tuple[list[int], Found]], in_full: bool = True) -> None:
        """Put in what the text says of some of the rows."""
        rows: dict[str, list[int]] = defaultdict(list)
        values: dict[str, list[float]] = defaultdict(list)
        for own, terms in measured:
            for name, found in terms.items():
                rows[name] += own
                values[name] += found
        for name in rows:
            if name not in self.terms:
                self.terms[name] = np.full(len(self.choice), np.nan)
            self.terms[name][own_rows := np.array(rows[name], np.intp)] = values[name]
            self.is_read[own_rows] = in_full
