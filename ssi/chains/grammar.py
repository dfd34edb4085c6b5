"""The grammar of semantic interconnections (Navigli 2008, section 3).

A grammar is a set of rules over relations, such as those in `grammars/`. Chains are at most five
steps long, so its language is a finite set of words, and that set is all that the rest of SSI sees.
"""

import math
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from importlib.resources import files
from pathlib import Path

from ssi.chains.relations import RELATIONS
from ssi.chains.rules import Word, derive, parse_rules
from ssi.support.decoding import read_text
from ssi.support.errors import InputError, LimitError
from ssi.support.wording import digest

MAX_LENGTH = 5
MAX_WALKS = 2_000_000
"""From a typical sense, by estimate. The 2008 grammar allows about a tenth of this."""

_SHIPPED = files("ssi.chains") / "grammars"


@dataclass(frozen=True)
class Grammar:
    name: str
    words: frozenset[Word]
    ignored_sources: frozenset[str] = frozenset()
    """Collocation sources whose pairs are no `related-to` steps."""
    text: str = field(default="", compare=False)
    """The rules as they were written."""

    @classmethod
    def parse(cls, text: str, name: str = "grammar", max_length: int = MAX_LENGTH) -> "Grammar":
        """The words, up to `max_length` steps, that the first rule derives."""
        if not 1 <= max_length <= MAX_LENGTH:
            raise LimitError(f"a chain has 1 to {MAX_LENGTH} steps, not {max_length}")
        words = derive(parse_rules(text, name), max_length, name)
        if not words:
            raise InputError(f"{name}: the first rule allows no chain of 1 to {max_length} steps")
        if sum(map(_walks, words)) > MAX_WALKS:
            raise LimitError(
                f"{name}: too broad to run: chains such as '{' '.join(max(words, key=_walks))}' "
                "lead millions of ways from one sense. Allow fewer related-to and gloss-link "
                "steps, or lower --max-length"
            )
        return cls(name, frozenset(words), text=text)

    @classmethod
    def load(cls, source: str | Path, max_length: int = MAX_LENGTH) -> "Grammar":
        """A shipped grammar by name, or the user's own by path."""
        if source in shipped():
            return _load_shipped(source, max_length)
        if not Path(source).is_file():
            raise InputError(f"{source}: no such grammar file; shipped: {', '.join(shipped())}")
        return cls.parse(read_text(Path(source)), Path(source).name, max_length)

    def accepts(self, steps: Iterable[str]) -> bool:
        """Whether the steps spell a word from one end or the other."""
        word = tuple(steps)
        return word in self.words or reverse(word) in self.words

    def without(self, relations: Collection[str], sources: Iterable[str] = ()) -> "Grammar":
        dropped = set(relations)
        words = frozenset(word for word in self.words if dropped.isdisjoint(word))
        return replace(self, words=words, ignored_sources=self.ignored_sources | set(sources))

    def up_to(self, length: int) -> "Grammar":
        return replace(self, words=frozenset(word for word in self.words if len(word) <= length))

    @cached_property
    def longest(self) -> int:
        return max(map(len, self.words), default=0)

    @cached_property
    def relations(self) -> frozenset[str]:
        return frozenset(step for word in self.words for step in word)

    @cached_property
    def digest(self) -> str:
        """Equal for grammars that allow the same chains, however they are written."""
        return digest((sorted(self.words), sorted(self.ignored_sources)))


_REVERSES = {name: relation.reverse for name, relation in RELATIONS.items()}
_REVERSES |= {backwards: name for name, backwards in _REVERSES.items()}


def reverse(word: Word) -> Word:
    """The same steps, read from the other end."""
    return tuple(_REVERSES[step] for step in reversed(word))


def shipped() -> list[str]:
    return sorted(path.name.removesuffix(".txt") for path in _SHIPPED.iterdir())


@cache
def _load_shipped(name: str, max_length: int) -> Grammar:
    return Grammar.parse((_SHIPPED / f"{name}.txt").read_text("utf-8"), name, max_length)


def _walks(word: Word) -> float:
    return math.prod(RELATIONS[step].fan_out for step in word)
