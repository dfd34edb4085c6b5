"""One word, with all that people have said and done about it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from typing import Any, Self

from msgspec import Struct

from ssi.language.sentences import Sentence, Token
from ssi.lexicon.senses import Sense
from ssi.targets.target import EMPTY, Ballot, Target
from ssi.work.events import Event, History, standing_decisions, standing_notes
from ssi.work.occurrences import Occurrence


class GivenAnswer(Struct, frozen=True, omit_defaults=True):
    """An answer in its author's own labels, kept where an item's `answers` do not show it so."""

    annotator: str
    senses: tuple[str, ...]
    edition: str = ""
    repeated_in: str = ""
    """The batch, if its author had answered the item before. Then it is no vote."""


@dataclass(slots=True, eq=False)
class Item(Target):
    """A target, and the people's work on it that no method sees."""

    history: History = ()
    """The decisions, notes and undos of everyone who has looked at it."""
    review: Event | None = None
    """The decision that stands, with its author's note."""
    reopened: str = ""
    """Why none of the decisions in its history stands, so that a person must look again."""
    overruled: str = ""
    """What others have done since the lead's ruling, or without seeing it. The ruling stands."""
    batch: str = ""
    split: str = ""
    """Which of its annotators' senses has since been split, so that a person must choose a part."""
    awaited: bool = False
    """Whether it is in tasks that their annotator has not returned, or in a pool."""
    rationales: Mapping[str, str] = field(default_factory=lambda: EMPTY)
    """Why each annotator answered so, for those who said."""
    fine_answers: Mapping[str, Ballot] = field(default_factory=lambda: EMPTY)
    """Under clusters, the answers before they were made coarse."""
    as_given: tuple[GivenAnswer, ...] = ()
    readings: Mapping[str, tuple[str, str]] = field(default_factory=lambda: EMPTY)
    """The lemma and part of speech of each annotator who took the word for another."""

    @property
    def reviewed(self) -> tuple[Sense, ...]:
        """The senses of the decision that stands."""
        return self.known.senses if self.known else ()

    @property
    def occurrence(self) -> Occurrence:
        return Occurrence.at(self.id, self.lemma, self.sentence.text, self.token.start)

    @property
    def deciders(self) -> list[Event]:
        """The decision that stands, and any like it that others made apart."""
        if not (review := self.review):
            return []
        return standing_decisions(self.history, lambda _: review.is_ruling)

    @property
    def queries(self) -> list[Event]:
        """The notes that annotators and sheets have left for a reviewer, until one has decided."""
        notes = () if self.review else standing_notes(self.history)
        return [note for note in notes if note.task or note.folder]

    @property
    def is_queried(self) -> bool:
        """Whether a note waits for a reviewer, or a correction of the word that came with no answer."""
        if self.review or not (self.history or self.readings):
            return False
        return bool(self.queries or self.readings.keys() - self.answers.keys())

    def reading_of(self, annotator: str) -> tuple[str, str]:
        return self.readings.get(annotator, (self.lemma, self.pos))

    def at(self, sentence: Sentence, token: Token) -> "Item":
        """Another use of the word, with the same answers. It is several times as fast as `replace`."""
        other = object.__new__(Item)
        for name in _SLOTS:
            setattr(other, name, getattr(self, name))
        other.id, other.sentence, other.token = token.item, sentence, token
        return other

    def with_answers(self, answers: dict[str, Ballot]) -> Self:
        """A copy with these answers, which no reviewer has touched."""
        untouched: dict[str, Any] = {"history": (), "review": None, "reopened": ""}
        return replace(self, answers=answers, known=None, extra=(), **untouched)

    @property
    def given(self) -> dict[str, Ballot]:
        """The answers to store, which clusters must not coarsen."""
        return {name: self.fine_answers.get(name, ballot) for name, ballot in self.answers.items()}

    @property
    def answer_keys(self) -> tuple[tuple[str, ...], ...]:
        """The senses of each answer, as an acceptance records them."""
        return tuple(sorted(tuple(sorted(s.key for s in own)) for own in self.given.values()))

    @property
    def only_finely_disputed(self) -> bool:
        ballots = [set(ballot) for ballot in self.given.values()]
        return bool(self.shared) and not set.intersection(*ballots)


_SLOTS = [each.name for each in fields(Item)]
