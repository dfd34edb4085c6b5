"""A corpus and its annotators' answers, as written: no sense has been looked up yet."""

from collections import defaultdict
from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain
from operator import attrgetter
from pathlib import Path
from typing import NamedTuple

from msgspec import Struct

from ssi.corpus.stored import StoredRun
from ssi.language.sentences import Sentence, Token
from ssi.support.errors import InputError, LimitError

MAX_SENTENCE_WORDS = 1_000
MAX_ANNOTATORS = 1_000


class Answer(Struct, gc=False):
    """What one annotator gave for one item, as it is written."""

    names: tuple[str, ...]
    """Senses, in any of the spellings that the lexicon's naming knows."""
    origin: str
    """File and line, for messages."""
    weights: tuple[float, ...] = ()
    lemma: str = ""
    tag: str = ""
    """With `lemma`: this annotator's own reading of the word, where the file gives one."""
    confidence: float | None = None
    """The annotator's own, from 0 to 1."""
    rationale: str = ""
    group: str = ""
    """In a Senseval file, the word or document within which the item's id is unique."""
    edition: str = ""
    """Of the inventory that its author saw, where the file says."""


def joined(answers: Mapping[str, Answer], ids: Container[str]) -> dict[str, Answer]:
    """The answers, under `bank.n.1` and not `1` where the ids that they are to join are so."""
    return {
        whole if answer.group and (whole := f"{answer.group}.{item}") in ids else item: answer
        for item, answer in answers.items()
    }


class Remark(NamedTuple):
    """On one answer that was dropped, or is odd."""

    origin: str
    why: str
    """It reads on from "2 answers"."""
    what: str
    dropped: bool = False


@dataclass(frozen=True)
class Text:
    """Raw text, and the user's corrections to how it is read, each by the word's place."""

    text: str
    document: str = ""
    """The name of its file, if it has one."""
    parts_of_speech: Mapping[str, str] = field(default_factory=dict)
    """An empty one leaves the word out."""
    joined: Mapping[str, bool] = field(default_factory=dict)
    """Whether an expression is one word, or its parts are."""
    words: Sequence[str] = ()
    """Lemmas, as `have` or `have#v`, that are items even as function words or names."""


@dataclass
class Corpus:
    sentences: list[Sentence] = field(default_factory=list)
    answers: dict[str, dict[str, Answer]] = field(default_factory=dict)
    """By annotator, then by item."""
    curated: dict[str, Answer] = field(default_factory=dict)
    """What an annotation tool's curator chose, who has no vote."""
    language: str = ""
    """Its code, where a file says."""
    stored: StoredRun = field(default_factory=StoredRun)
    """All the rest, where the files are SSI's own: an earlier run, and its reviews."""

    paths: list[Path] = field(default_factory=list)
    """The files and folders that were named."""
    files: dict[str, str] = field(default_factory=dict)
    """The format of each file that was read."""
    notes: list[str] = field(default_factory=list)
    """What the user should know about how the files were read."""
    remarks: list[Remark] = field(default_factory=list)

    def items(self) -> Iterator[tuple[Sentence, Token]]:
        return ((s, token) for s in self.sentences for token in s.tokens if token.item)

    def answers_by_item(self) -> dict[str, dict[str, Answer]]:
        """Each item's answers, in the order of their annotators' names."""
        found: dict[str, dict[str, Answer]] = defaultdict(dict)
        for name, given in sorted(self.answers.items()):
            for item, answer in given.items():
                found[item][name] = answer
        return found

    def names_given(self) -> set[str]:
        """Every name of a sense that some answer has."""
        answers = chain.from_iterable(given.values() for given in self.answers.values())
        return set(chain.from_iterable(map(attrgetter("names"), answers)))

    def add_answer(self, annotator: str, item: str, answer: Answer) -> None:
        """A second answer from one annotator is an error, unless it repeats the first."""
        first = self.answers.setdefault(annotator, {}).setdefault(item, answer)
        if first is not answer and set(first.names) != set(answer.names):
            raise InputError(
                f"{answer.origin}: {annotator} answered item {item} differently at {first.origin}; "
                "keep one, give both senses in one answer, or name each annotator"
            )

    def check_limits(self) -> None:
        if len(self.answers) > MAX_ANNOTATORS:
            raise LimitError(f"{len(self.answers):,} annotators; the limit is {MAX_ANNOTATORS:,}")
        for sentence in self.sentences:
            words = max(len(sentence.tokens), len(sentence.text.split()), len(sentence.text) // 50)
            if words > MAX_SENTENCE_WORDS:
                raise LimitError(
                    f"sentence {sentence.id} is over the limit of {MAX_SENTENCE_WORDS:,} words; "
                    "split it"
                )
