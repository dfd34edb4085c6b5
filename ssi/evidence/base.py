"""What every kind of evidence is asked, and how it answers."""

import math
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from statistics import fmean
from typing import ClassVar

from ssi.algorithm.context import SemanticContext
from ssi.chains.grammar import Grammar
from ssi.chains.search import ChainSearch
from ssi.evidence.cases import Cases, Found, Terms
from ssi.language.sentence_model import SentenceModel
from ssi.language.sentences import Sentence, Token
from ssi.lexicon.inventory import Inventory
from ssi.lexicon.senses import Sense
from ssi.targets.target import Target


@dataclass(eq=False)
class Question:
    """Which of these senses does this word have?"""

    context: SemanticContext
    item: Target
    senses: list[Sense]
    support: dict[Sense, dict[Sense, float]] = field(default_factory=dict)
    """For each sense, what its chains to each sense around it came to, when last measured."""
    apart: dict[Sense, int] = field(default_factory=dict)
    """How many words away each of those is, if it is in the same sentence."""

    def fair(self, values: list[float], most: float = math.inf) -> list[float]:
        """Values in which a sense with no place in the graph stands level with the average candidate.

        Such are "no sense fits", and a project's own sense that is linked to no synset.
        """
        apart = [sense.linked == () or sense.is_refusal for sense in self.senses]
        if not any(apart):
            return values
        placed = {s: v for s, v, out in zip(self.senses, values, apart, strict=True) if not out}
        usual = fmean([placed[sense] for sense in self.candidates_among(placed)] or [0])
        return [min(most, usual) if out else v for v, out in zip(values, apart, strict=True)]

    def candidates_among(self, senses: Collection[Sense]) -> list[Sense]:
        """Those that were chosen, or else all. So the rivals that are read change no decision."""
        return [sense for sense in senses if sense in self.item.votes] or list(senses)


Measure = Callable[[Question], Found]


@dataclass(frozen=True, kw_only=True)
class Sources:
    """What evidence is drawn from, beside the sentences themselves and the panel's consensus."""

    inventory: Inventory
    graph: ChainSearch
    grammar: Grammar
    without: Collection[str]
    disambiguate: bool
    """Whether a word with no answers chooses among all its senses."""
    model: Callable[[], SentenceModel]
    """Fetches and loads the sentence model."""
    cache: Path | None
    tagged: dict[Sentence, list[Token]] = field(default_factory=dict)
    """The untagged words of the sentences last looked at."""


class Evidence:
    """One kind of evidence that needs no text to be read. It is put to every option of every item."""

    name: ClassVar[str]
    """What `--without` calls it. The name of each of its terms starts with it."""

    def measure(self, cases: Cases) -> Terms:
        raise NotImplementedError


class Reader:
    """One kind of evidence from the text. It takes time, so only some senses are put to it."""

    def prepare(self, questions: Sequence[Question]) -> Measure:
        """Fetch all that these questions, one an item, need. The measure reads C as it then stands."""
        raise NotImplementedError
