"""A corpus and its annotators' answers, as written: no sense has been looked up yet."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from ssi.errors import InputError, LimitError

MAX_SENTENCE_WORDS = 1_000
MAX_ANNOTATORS = 1_000


@dataclass(frozen=True, slots=True)
class Token:
    """A stretch of its sentence's text. With an `item` id, it is a word to be given a sense."""

    start: int
    end: int
    lemma: str = ""
    tag: str = ""
    """The part of speech, in the file's own tag set."""
    item: str = ""
    sought: str = ""
    """Where a file gives no offsets: the word to look for, once the lexicon knows its forms."""


@dataclass(slots=True, eq=False)
class Sentence:
    id: str
    document: str
    text: str
    tokens: list[Token]
    """In order. Raw text may list only its items."""

    def word(self, token: Token) -> str:
        return self.text[token.start : token.end]


@dataclass(frozen=True, slots=True)
class Answer:
    names: tuple[str, ...]
    """Senses, in any of the spellings that `ssi.names` knows."""
    origin: str
    """File and line, for messages."""
    weights: tuple[float, ...] = ()
    lemma: str = ""
    tag: str = ""
    """With `lemma`: this annotator's own reading of the word, where the file gives one."""


@dataclass(frozen=True, slots=True)
class Review:
    """What a person decided about an item. No names: no sense fits."""

    status: str
    names: tuple[str, ...]
    who: str = ""
    when: str = ""
    note: str = ""


@dataclass
class Corpus:
    sentences: list[Sentence] = field(default_factory=list)
    answers: dict[str, dict[str, Answer]] = field(default_factory=dict)
    """By annotator, then by item."""
    reviews: dict[str, Review] = field(default_factory=dict)
    decided: dict[str, Answer] = field(default_factory=dict)
    """What an earlier run chose, if the corpus is read from its result."""
    signature: dict[str, Any] = field(default_factory=dict)
    """That run's."""
    notes: list[str] = field(default_factory=list)
    """What the user should know about how the files were read."""

    def items(self) -> Iterator[tuple[Sentence, Token]]:
        return ((s, token) for s in self.sentences for token in s.tokens if token.item)

    def add_answer(self, annotator: str, item: str, answer: Answer) -> None:
        """A second answer from one annotator is an error, unless it repeats the first."""
        first = self.answers.setdefault(annotator, {}).setdefault(item, answer)
        if set(first.names) != set(answer.names):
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


def join_words(words: list[tuple[str, str, str, str]]) -> tuple[str, list[Token]]:
    """The text and tokens of a sentence that is given as (word, lemma, tag, item)s."""
    tokens, start = [], 0
    for word, lemma, tag, item in words:
        tokens.append(Token(start, start + len(word), lemma, tag, item))
        start += len(word) + 1
    return " ".join(word for word, *_ in words), tokens
