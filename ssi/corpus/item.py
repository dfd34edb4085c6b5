"""One word, and the senses that its annotators gave it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from ssi.corpus.judgements import Judgement
from ssi.corpus.reviews import PLANTED, History, Occurrence, Review, standing_notes
from ssi.language.sentences import Sentence, Token
from ssi.lexicon.senses import Sense, Senses

Ballot = Mapping[Sense, float]
"""One annotator's senses for an item, weighted so that the heaviest has 1."""
EMPTY: Mapping[str, Any] = {}
"""Shared by all the items that have nothing in a field, which saves much room."""


@dataclass(slots=True, eq=False)
class Item:
    """One word to be given a sense. Within an item, each synset goes by a single key.

    Like items share their lists and mappings: replace those, and never change them.
    """

    id: str
    sentence: Sentence
    token: Token
    lemma: str
    pos: str
    senses: Senses
    """Senses(w): all that the lexicon has for the word."""
    answers: dict[str, Ballot]
    review: Review | None = None
    """The decision that stands, with its author's note."""
    reviewed: tuple[Sense, ...] = ()
    batch: str = ""
    history: History = ()
    reopened: str = ""
    """Why none of the decisions in its history stands, so that a person must look again."""
    split: str = ""
    """Which of its annotators' senses has since been split, so that a person must choose a part."""
    awaited: bool = False
    """Whether it is in tasks that their annotator has not returned."""
    confidences: Mapping[str, float] = field(default_factory=lambda: EMPTY)
    """How sure each annotator said they were, from 0 to 1, for those who did."""
    rationales: Mapping[str, str] = field(default_factory=lambda: EMPTY)
    """Why each annotator answered so, for those who said."""
    fine_answers: Mapping[str, Ballot] = field(default_factory=lambda: EMPTY)
    """Under clusters, the answers as they were given."""
    readings: Mapping[str, tuple[str, str]] = field(default_factory=lambda: EMPTY)
    """The lemma and part of speech of each annotator who took the word for another."""
    judgement: Judgement | None = None
    taught: tuple[Sense, ...] = ()
    """The senses that `--learn-from` gave it."""
    chosen: list[Sense] = field(init=False)
    """S_A: the senses that any annotator gave, in the lexicon's order."""
    shared: list[Sense] = field(init=False)
    """The senses that every answer includes."""

    def __post_init__(self) -> None:
        ballots = self.answers.values()
        senses = set[Sense]().union(*ballots)
        if len(senses) < 2:  # as most are
            self.chosen = self.shared = list(senses)
            return
        self.chosen = sorted(
            senses, key=lambda s: (s.lemma != self.lemma, not s.known, s.number, s.key)
        )
        self.shared = [s for s in self.chosen if all(s in ballot for ballot in ballots)]

    @property
    def word(self) -> str:
        return self.sentence.word(self.token) or self.lemma

    @property
    def occurrence(self) -> Occurrence:
        return Occurrence.at(self.id, self.lemma, self.sentence.text, self.token.start)

    @property
    def every_sense(self) -> list[Sense]:
        """The senses that were chosen, and then the word's others."""
        return list(dict.fromkeys(self.chosen + self.senses))

    @property
    def disputed(self) -> bool:
        return bool(self.answers) and not self.shared

    @property
    def lesson(self) -> tuple[Sense, ...]:
        """The senses that a method may learn from. A reviewer may have corrected a planted answer."""
        if self.reviewed and not self.taught and any(e.who == PLANTED for e in self.history):
            return self.reviewed
        return self.taught

    @property
    def is_queried(self) -> bool:
        """Whether someone has left a note in a file, which no reviewer has answered."""
        notes = standing_notes(self.history) if self.history and not self.review else ()
        return any(note.folder for note in notes)

    def at(self, sentence: Sentence, token: Token) -> "Item":
        """Another use of the word, with the same answers. It is several times as fast as `replace`."""
        other = object.__new__(Item)
        for name in Item.__slots__:
            setattr(other, name, getattr(self, name))
        other.id, other.sentence, other.token = token.item, sentence, token
        return other

    def unreviewed(self, answers: dict[str, Ballot]) -> "Item":
        """A copy with these answers, which no reviewer has touched."""
        return replace(self, answers=answers, review=None, reviewed=(), history=(), reopened="")

    @property
    def given(self) -> dict[str, Ballot]:
        """The answers to store, which clusters must not coarsen."""
        return {name: self.fine_answers.get(name, ballot) for name, ballot in self.answers.items()}

    @property
    def only_finely_disputed(self) -> bool:
        ballots = [set(ballot) for ballot in self.given.values()]
        return bool(self.shared) and not set.intersection(*ballots)

    def votes(self) -> dict[Sense, float]:
        """An annotator gives a whole vote to each of their senses, or less to one they weigh less."""
        votes = dict.fromkeys(self.chosen, 0.0)
        for name in sorted(self.answers):
            for sense, weight in self.answers[name].items():
                votes[sense] += weight
        return {sense: round(count, 9) for sense, count in votes.items()}

    def backers(self, sense: Sense) -> tuple[str, ...]:
        return tuple(sorted(name for name, ballot in self.answers.items() if sense in ballot))
