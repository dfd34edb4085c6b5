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

from ssi.evidence.ballots import Ballots, Word, word_of
from ssi.evidence.copying import Copying, copying
from ssi.evidence.hand_set import (
    LEAN_SPREAD,
    PRIOR_ANSWERS,
    ROUNDS,
    SUREST,
    USUAL_CONFIDENCE,
    USUAL_LEAN,
    USUAL_SKILL,
)
from ssi.evidence.options import Array
from ssi.lexicon.senses import Sense
from ssi.targets.target import Target

Lessons = Mapping[str, Sequence[Sense]]
"""The senses that a person has given some items, by id, for a method to learn from."""
UseKey = tuple[str, str]
Shares = Mapping[str, float]
"""How likely a use is to have each synset."""


class Support(NamedTuple):
    """What the answers say for each row's sense. In all three, a copied answer counts once."""

    votes: Array
    as_rated: Array
    """In log-odds, by each annotator's own skill and habits."""
    if_alike: Array
    """The same, if everyone had the panel's skill and no habit."""


class Consensus:
    def __init__(
        self, items: Iterable[Target], trust: Mapping[str, float], lessons: Lessons
    ) -> None:
        items = [item for item in items if item.answers]
        self.skill = USUAL_SKILL
        """The panel's, which an annotator has until their own answers show another."""
        self.lean = USUAL_LEAN
        """Guesses follow each sense's share of its word to this power."""
        self.skills: dict[str, float] = dict(trust)
        self.habits: dict[tuple[str, str], float] = {}
        """How many times as readily as the panel an annotator guesses a label, or a place."""
        self.copying: Copying = {}
        self.confidences = _usual_confidences(items)
        self.uses: dict[Word, dict[UseKey, Shares]] = defaultdict(dict)
        self._totals: dict[Word, dict[str, float]] = defaultdict(lambda: defaultdict(float))

        alike = defaultdict(list)  # items that share their answers are estimated once
        for item in items:
            alike[id(item.answers), id(item.senses), word_of(item)].append(item)
        groups = list(alike.values())
        for group, likely in zip(groups, self._estimate(groups, trust), strict=True):
            uses, totals = self.uses[word := word_of(group[0])], self._totals[word]
            for item in group:
                right = lessons.get(item.id)
                shares = {sense.synset: 1 / len(right) for sense in right} if right else likely
                uses[use_key(item)] = shares
                for synset, share in shares.items():
                    totals[synset] += share

    def commonness(self, b: Ballots) -> Array:
        """By row: the log of the sense's share of its word's other uses."""
        totals = [self._totals.get(word, {}).get(synset, 0) for word, synset in b.numbered]
        own = {
            start + table.places[synset]: share
            for item, table, start in zip(b.items, b.tables, b.starts.tolist(), strict=True)
            for synset, share in self.uses.get(word_of(item), {}).get(use_key(item), {}).items()
            if synset in table.places
        }
        others = np.array(totals, dtype=float)[b.sense]
        others[list(own)] -= list(own.values())
        return b.commonness(others.round(6))

    def support(self, b: Ballots, commonness: Array) -> Support:
        usual, skills = np.exp(self.lean * commonness), self.skills_of(b)
        habits = np.array([self.habits.get(habit, 1.0) for habit in b.habits])
        own = b.own_work(self.copying)
        alike = np.full_like(skills, self.skill), np.ones_like(habits)
        return Support(
            b.by_row(own[b.answer] * b.said),
            b.weigh(usual, skills, habits, own).log_odds,
            b.weigh(usual, *alike, own).log_odds,
        )

    def skills_of(self, b: Ballots) -> Array:
        return np.clip([self.skills.get(name, self.skill) for name in b.names], 1 - SUREST, SUREST)

    def _estimate(self, groups: list[list[Target]], trust: Mapping[str, float]) -> list[Shares]:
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
            return b.commonness(np.bincount(b.sense, chances * times[b.choice])[b.sense] - chances)

        self.copying = copying(b, times * telling, commonness())
        own = b.own_work(self.copying)

        def one_round(skills: Array, habits: Array, common: Array) -> tuple[Array, Array, Array]:
            """The next skills, habits and chances."""
            skills = np.where(np.isnan(trusted), skills, trusted).clip(1 - SUREST, SUREST)
            weighed = b.weigh(np.exp(self.lean * common), skills, habits, own)
            chances = b.chances(common + weighed.log_odds)
            knew = counts * _share_known(b, skills, weighed.within, chances)
            overall = _shrunk(knew.sum(), counts.sum(), USUAL_SKILL)
            self.skill = float(overall.clip(1 - SUREST, SUREST))
            skills = _shrunk(b.by_annotator(knew), b.by_annotator(counts), self.skill)

            # The guesses that fell on each sense, against those that were expected to.
            guesses = counts - knew
            guessed = (guesses / weighed.within)[b.answer] * weighed.guess * b.said
            habits = _habits(b.by_habit(guessed), weighed.by_habit(guesses) / habits)
            # One step of Newton's method.
            mean = weighed.mean(common)
            slope = guessed @ common[b.row] - guesses @ mean
            slope += (USUAL_LEAN - self.lean) / LEAN_SPREAD**2
            curvature = guesses @ (weighed.mean(common**2) - mean**2) + LEAN_SPREAD**-2
            self.lean += np.clip(slope / curvature, -LEAN_SPREAD, LEAN_SPREAD)
            return skills, habits, chances

        for _ in range(ROUNDS):
            skills, habits, chances = one_round(skills, habits, commonness())
        self.skill, self.lean = round(self.skill, 4), round(float(self.lean), 4)
        self.skills = dict(zip(b.names, skills.round(4).tolist(), strict=True)) | dict(trust)
        self.habits = dict(zip(b.habits, habits.round(4).tolist(), strict=True))
        return [
            {sense.synset: p for sense, p in zip(table.senses, own, strict=True) if p}
            for table, own in zip(b.tables, b.split(chances.round(3)), strict=True)
        ]


def log_odds(chance: float) -> float:
    chance = min(SUREST, max(1 - SUREST, chance))
    return math.log(chance / (1 - chance))


def _share_known(b: Ballots, skills: Array, within: Array, chances: Array) -> Array:
    """By answer: the chance that its author knew the sense, and did not guess."""
    knowing = skills[b.annotator][b.answer] * b.said
    guessing = ((1 - skills[b.annotator]) * within)[b.answer]
    return b.by_answer(chances[b.row] * knowing / (knowing + guessing))


def _shrunk(knew: Array, answers: Array, usual: float) -> Array:
    return (knew + PRIOR_ANSWERS * usual) / (answers + PRIOR_ANSWERS)


def _habits(guessed: Array, expected: Array) -> Array:
    """A gap no larger than chance would make is no habit."""
    gap = guessed - expected
    beyond_chance: Array = (1 - expected / (gap**2 + 1e-9)).clip(0)
    return 1 + beyond_chance * gap / (expected + PRIOR_ANSWERS)


def use_key(item: Target) -> UseKey:
    """What tells one use from another. It has the text, because two batches may use the same ids."""
    return item.id, item.sentence.text


def _usual_confidences(items: Iterable[Target]) -> dict[str, float]:
    """How sure each annotator says they are as a rule, in log-odds."""
    said: dict[str, list[float]] = defaultdict(lambda: [USUAL_CONFIDENCE] * PRIOR_ANSWERS)
    for item in items:
        for name, confidence in item.confidences.items():
            said[name].append(confidence)
    return {name: math.fsum(map(log_odds, own)) / len(own) for name, own in said.items()}
