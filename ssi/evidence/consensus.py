"""What the answers alone tell: each annotator's skill and habits, and each use's likely sense.

They are estimated in turns, by expectation maximisation over the model of `ballots.py`, which is
MACE's (Hovy and others 2013) with a prior for each word. Every estimate is shrunk toward the
panel's, so an annotator with few answers is taken to be like the rest.
"""

import math
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from ssi.evidence.ballots import Array, Ballots, BySense, Rows, Word, word_of
from ssi.evidence.copying import Copying, copying
from ssi.lexicon.senses import Sense
from ssi.targets.target import Target

Lessons = Mapping[str, Sequence[Sense]]
"""The senses that a person has given some items, by id, for a method to learn from."""

_ROUNDS = 12
_USUAL_SKILL = 0.6
_PRIOR_ANSWERS = 10
"""An annotator starts as if so many answers had shown the panel's skill, and no habit."""
_USUAL_LEAN, _LEAN_SPREAD = 0.7, 0.5
_USUAL_CONFIDENCE = 0.8
_SUREST = 0.99
"""Nobody is taken to be surer, or more skilled, than this."""


class Use(NamedTuple):
    item: Target
    shares: Mapping[str, float]
    """How likely it is to have each synset."""


class Support(NamedTuple):
    """What an item's answers say for each of its senses, in log-odds."""

    as_rated: BySense
    if_alike: BySense
    """If every annotator had the panel's skill, and no habit."""


class Consensus:
    def __init__(
        self, items: Iterable[Target], trust: Mapping[str, float], lessons: Lessons
    ) -> None:
        items = [item for item in items if item.answers]
        self.skill = _USUAL_SKILL
        """The panel's, which an annotator has until their own answers show another."""
        self.lean = _USUAL_LEAN
        """Guesses follow each sense's share of its word to this power."""
        self.skills: dict[str, float] = dict(trust)
        self.habits: dict[tuple[str, str], float] = {}
        """How many times as readily as the panel an annotator guesses a label, or a place."""
        self.copying: Copying = {}
        self.confidences = _usual_confidences(items)
        self.uses: dict[Word, dict[Target, Mapping[str, float]]] = defaultdict(dict)
        """Each use of a word, with its shares as in `Use`."""
        self._by_key: dict[Word, dict[tuple[str, str], Target]] = {}
        self._totals: dict[Word, dict[str, float]] = defaultdict(lambda: defaultdict(float))

        alike = defaultdict(list)  # items that share their answers are estimated once
        for item in items:
            alike[id(item.answers), id(item.senses), word_of(item)].append(item)
        groups = list(alike.values())
        for group, found in zip(groups, self._estimate(groups, trust), strict=True):
            likely = {synset: round(p, 3) for synset, p in sorted(found.above(0.001).items())}
            word = word_of(group[0])
            uses, totals = self.uses[word], self._totals[word]
            for item in group:
                right = lessons.get(item.id)
                shares = {sense.synset: 1 / len(right) for sense in right} if right else likely
                uses[item] = shares
                for synset, share in shares.items():
                    totals[synset] += share

    def commonness(self, items: Sequence[Target]) -> list[BySense]:
        """The log of each sense's share of the word's other uses."""
        rows = Rows(items)
        return rows.by_item(self._commonness(rows))

    def commoner_than_listed(self, items: Sequence[Target]) -> list[BySense]:
        """The same, less what the lexicon alone would give, which `frequency` has counted."""
        rows = Rows(items)
        return rows.by_item(self._commonness(rows) - rows.commonness(np.zeros(len(rows.item))))

    def votes(self, items: Sequence[Target]) -> list[Support]:
        if not items:
            return []
        ballots = Ballots(items)
        usual = np.exp(self.lean * self._commonness(ballots))
        skills = np.array([self.skill_of(name) for name in ballots.names])
        habits = np.array([self.habits.get(habit, 1.0) for habit in ballots.habits])
        own = ballots.own_work(self.copying)
        as_rated = ballots.weigh(usual, skills, habits, own)
        if_alike = ballots.weigh(
            usual, np.full_like(skills, self.skill), np.ones_like(habits), np.ones_like(own)
        )
        return list(
            map(Support, *(ballots.by_item(each.log_odds) for each in (as_rated, if_alike)))
        )

    def skill_of(self, annotator: str) -> float:
        return min(_SUREST, max(1 - _SUREST, self.skills.get(annotator, self.skill)))

    def own_use(self, item: Target) -> Use | None:
        """The item as it was counted here. It is no precedent for itself."""
        uses = self.uses.get(word := word_of(item), {})
        if item in uses:
            return Use(item, uses[item])
        if word not in self._by_key:  # it may be a copy of one, or another run's
            self._by_key[word] = {use_key(use): use for use in uses}
        same = self._by_key[word].get(use_key(item))
        return Use(same, uses[same]) if same else None

    def _commonness(self, rows: Rows) -> Array:
        totals = [self._totals.get(word, {}).get(synset, 0) for word, synset in rows.numbered]
        own = {
            start + table.places[synset]: share
            for item, table, start in zip(
                rows.items, rows.tables, rows.starts.tolist(), strict=True
            )
            if (use := self.own_use(item))
            for synset, share in use.shares.items()
            if synset in table.places
        }
        others = np.array(totals, dtype=float)[rows.sense]
        others[list(own)] -= list(own.values())
        return rows.commonness(others.round(6))

    def _estimate(self, groups: list[list[Target]], trust: Mapping[str, float]) -> list[BySense]:
        """Set the skills and habits, and give each group's chance of each sense."""
        if not groups:
            return []
        items = [group[0] for group in groups]
        b, times = Ballots(items), np.array([len(group) for group in groups], dtype=float)
        # A lone answer, or a word with one sense, shows nothing of anyone's skill.
        telling = np.array([len(item.answers) > 1 for item in items]) & (b.sizes > 1)
        counts = (times * telling)[b.answered]
        trusted = np.array([trust.get(name, np.nan) for name in b.names])
        skills, habits = np.full(len(b.names), self.skill), np.ones(len(b.habits))
        chances = b.shares(b.by_row(b.said / b.by_answer(b.said)[b.answer]))

        def commonness() -> Array:
            return b.commonness(np.bincount(b.sense, chances * times[b.item])[b.sense] - chances)

        self.copying = copying(b, times * telling, commonness())
        own = b.own_work(self.copying)
        for _ in range(_ROUNDS):
            common = commonness()
            skills = np.where(np.isnan(trusted), skills, trusted).clip(1 - _SUREST, _SUREST)
            weighed = b.weigh(np.exp(self.lean * common), skills, habits, own)
            scores, within = common + weighed.log_odds, weighed.within
            chances = b.shares(np.exp(scores - np.maximum.reduceat(scores, b.starts)[b.item]))

            # How many of the answers were known, and not guessed.
            knowing = skills[b.annotator][b.answer] * b.said
            guessing = ((1 - skills[b.annotator]) * within)[b.answer]
            knew = counts * b.by_answer(chances[b.row] * knowing / (knowing + guessing))
            self.skill = float(
                _shrunk(knew.sum(), counts.sum(), _USUAL_SKILL).clip(1 - _SUREST, _SUREST)
            )
            skills = _shrunk(b.by_annotator(knew), b.by_annotator(counts), self.skill)

            # The guesses that fell on each sense, against those that were expected to.
            guesses = counts - knew
            guessed = (guesses / within)[b.answer] * weighed.guess * b.said
            habits = _habits(b.by_habit(guessed), weighed.by_habit(guesses) / habits)
            # One step of Newton's method.
            mean = weighed.mean(common)
            slope = guessed @ common[b.row] - guesses @ mean
            slope += (_USUAL_LEAN - self.lean) / _LEAN_SPREAD**2
            curvature = guesses @ (weighed.mean(common**2) - mean**2) + _LEAN_SPREAD**-2
            self.lean += np.clip(slope / curvature, -0.5, 0.5)
            del weighed  # before the next is made, since it is large
        self.skill, self.lean = round(self.skill, 4), round(float(self.lean), 4)
        self.skills = dict(zip(b.names, skills.round(4).tolist(), strict=True)) | dict(trust)
        self.habits = dict(zip(b.habits, habits.round(4).tolist(), strict=True))
        return b.by_item(chances)


def log_odds(chance: float) -> float:
    chance = min(_SUREST, max(1 - _SUREST, chance))
    return math.log(chance / (1 - chance))


def _shrunk(knew: Array, answers: Array, usual: float) -> Array:
    return (knew + _PRIOR_ANSWERS * usual) / (answers + _PRIOR_ANSWERS)


def _habits(guessed: Array, expected: Array) -> Array:
    """A gap no larger than chance would make is no habit."""
    gap = guessed - expected
    beyond_chance: Array = (1 - expected / (gap**2 + 1e-9)).clip(0)
    return 1 + beyond_chance * gap / (expected + _PRIOR_ANSWERS)


def use_key(item: Target) -> tuple[str, str]:
    """What tells one use from another. It has the text, because two batches may use the same ids."""
    return item.id, item.sentence.text


def _usual_confidences(items: Iterable[Target]) -> dict[str, float]:
    """How sure each annotator says they are as a rule, in log-odds."""
    said: dict[str, list[float]] = defaultdict(lambda: [_USUAL_CONFIDENCE] * _PRIOR_ANSWERS)
    for item in items:
        for name, confidence in item.confidences.items():
            said[name].append(confidence)
    return {name: math.fsum(map(log_odds, own)) / len(own) for name, own in said.items()}
