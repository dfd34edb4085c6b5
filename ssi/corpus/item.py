"""One word, with all that people have said and done about it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Self

from ssi.corpus.reviews import History, Occurrence, Review, standing_notes
from ssi.language.sentences import Sentence, Token
from ssi.lexicon.senses import Sense
from ssi.targets.target import EMPTY, Ballot, Target


@dataclass(slots=True, eq=False)
class Item(Target):
    """A target, and the people's work on it that no method sees."""

    review: Review | None = None
    """The decision that stands, with its author's note."""
    batch: str = ""
    history: History = ()
    reopened: str = ""
    """Why none of the decisions in its history stands, so that a person must look again."""
    split: str = ""
    """Which of its annotators' senses has since been split, so that a person must choose a part."""
    awaited: bool = False
    """Whether it is in tasks that their annotator has not returned."""
    rationales: Mapping[str, str] = field(default_factory=lambda: EMPTY)
    """Why each annotator answered so, for those who said."""
    fine_answers: Mapping[str, Ballot] = field(default_factory=lambda: EMPTY)
    """Under clusters, the answers as they were given."""
    readings: Mapping[str, tuple[str, str]] = field(default_factory=lambda: EMPTY)
    """The lemma and part of speech of each annotator who took the word for another."""

    @property
    def reviewed(self) -> tuple[Sense, ...]:
        return self.known.senses if self.known else ()

    @property
    def occurrence(self) -> Occurrence:
        return Occurrence.at(self.id, self.lemma, self.sentence.text, self.token.start)

    @property
    def is_queried(self) -> bool:
        """Whether someone has left a note in a file, which no reviewer has answered."""
        notes = standing_notes(self.history) if self.history and not self.review else ()
        return any(note.folder for note in notes)

    def at(self, sentence: Sentence, token: Token) -> "Item":
        """Another use of the word, with the same answers. It is several times as fast as `replace`."""
        other = object.__new__(Item)
        for name in (*Target.__slots__, *Item.__slots__):
            setattr(other, name, getattr(self, name))
        other.id, other.sentence, other.token = token.item, sentence, token
        return other

    def with_answers(self, answers: dict[str, Ballot]) -> Self:
        """A copy with these answers, which no reviewer has touched."""
        return replace(self, answers=answers, review=None, known=None, history=(), reopened="")

    @property
    def given(self) -> dict[str, Ballot]:
        """The answers to store, which clusters must not coarsen."""
        return {name: self.fine_answers.get(name, ballot) for name, ballot in self.answers.items()}

    @property
    def only_finely_disputed(self) -> bool:
        ballots = [set(ballot) for ballot in self.given.values()]
        return bool(self.shared) and not set.intersection(*ballots)
