"""A word as a method sees it: its sentence, its annotators' answers, and any senses given as known."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple, Self

from ssi.language.sentences import Sentence, Token
from ssi.lexicon.senses import Sense, Senses
from ssi.support.cache import text_key
from ssi.targets.judgements import Judgement

Ballot = Mapping[Sense, float]
"""One annotator's senses for an item, weighted so that the heaviest has 1."""
EMPTY: Mapping[str, Any] = {}
"""Shared by all the items that have nothing in a field, which saves much room."""


class Known(NamedTuple):
    """Senses that a method is to take as right. There are none if no sense fits."""

    senses: tuple[Sense, ...]
    source: str
    """Senses from one source were chosen in one way. A method only compares these names."""
    is_checked: bool
    """Whether they were chosen apart from SSI. If not, they would only teach it its own view."""
    is_lesson: bool
    """Whether they are a fair sample, as planted answers are, and so always to be learnt from."""


@dataclass(slots=True, eq=False)
class Target:
    """One word to be given a sense. Within a target, each synset goes by a single key.

    Like targets share their lists and mappings: replace those, and never change them.
    """

    id: str
    sentence: Sentence
    token: Token
    lemma: str
    pos: str
    senses: Senses
    """Senses(w): all that the lexicon has for the word."""
    answers: dict[str, Ballot]
    confidences: Mapping[str, float] = field(default_factory=lambda: EMPTY)
    """How sure each annotator said they were, from 0 to 1, for those who did."""
    judgement: Judgement | None = None
    known: Known | None = None
    taught: tuple[Sense, ...] = ()
    """The senses that `--learn-from` gave it. They teach the weights, and settle nothing."""
    extra: tuple[str, ...] = ()
    """The annotators who were asked because it was doubtful, and so did not get it by chance."""
    chosen: list[Sense] = field(init=False)
    """S_A: the senses that any annotator gave, in the lexicon's order."""
    shared: list[Sense] = field(init=False)
    """The senses that every answer includes."""
    votes: dict[Sense, float] = field(init=False)
    """An annotator gives a whole vote to each of their senses, or less to one they weigh less."""
    _backers: dict[Sense, tuple[str, ...]] = field(init=False)

    def __post_init__(self) -> None:
        backers, votes = defaultdict[Sense, list[str]](list), defaultdict[Sense, float](float)
        for ballot, names in self.blocs():
            for sense, weight in ballot.items():
                backers[sense] += names
                votes[sense] += weight * len(names)
        self.chosen = sorted(
            votes, key=lambda s: (s.lemma != self.lemma, not s.known, s.number, s.key)
        )
        self.votes = {sense: round(votes[sense], 9) for sense in self.chosen}
        self._backers = {sense: tuple(sorted(names)) for sense, names in backers.items()}
        self.shared = [s for s in self.chosen if len(backers[s]) == len(self.answers)]

    def blocs(self) -> Iterable[tuple[Ballot, list[str]]]:
        """Each ballot, with the annotators who share it. A crowd has few, however many answer."""
        blocs: dict[int, tuple[Ballot, list[str]]] = {}
        for name, ballot in self.answers.items():
            if bloc := blocs.get(id(ballot)):
                bloc[1].append(name)
            else:
                blocs[id(ballot)] = ballot, [name]
        return blocs.values()

    @property
    def word(self) -> str:
        return self.sentence.word(self.token) or self.lemma

    @property
    def every_sense(self) -> list[Sense]:
        """The senses that were chosen, and then the word's others."""
        return list(dict.fromkeys(self.chosen + self.senses))

    @property
    def disputed(self) -> bool:
        return bool(self.answers) and not self.shared

    @property
    def settled(self) -> Sequence[Sense]:
        """The senses that need no method: those that are known, or else those that all agree on."""
        return self.known.senses if self.known else self.shared

    @property
    def lesson(self) -> tuple[Sense, ...]:
        """The senses that a method is to learn from, if there are any."""
        return self.taught or (self.known.senses if self.known and self.known.is_lesson else ())

    def with_answers(self, answers: dict[str, Ballot]) -> Self:
        """A copy with these answers, and with no sense known."""
        return replace(self, answers=answers, known=None, extra=())

    def backers(self, sense: Sense) -> tuple[str, ...]:
        return self._backers.get(sense, ())


def lot(item: Target) -> tuple[object, ...]:
    """An order for drawing samples, in which no id, no name and no place in the input plays a part."""
    votes = [(sense.key, count) for sense, count in item.votes.items()]
    return text_key(item.sentence.text), item.token.start, item.lemma, votes
